// Added to the end of a triage page: uses it, and leaves what it saw in the title, in base 64.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const visible = (selector) => all(selector).filter((element) => element.checkVisibility());
  const counts = () => visible(".overview").map((row) => Number(row.cells[1].textContent));
  const brightness = (colour) => {
    const [red, green, blue] = colour.match(/\d+/g).map((part) => (part / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const click = (selector, index) => all(selector)[index].click();
  const search = (query) => {
    const box = document.getElementById("filter");
    box.value = query;
    box.dispatchEvent(new Event("input"));
    return counts();
  };

  const style = getComputedStyle(document.body);
  const [page, text] = [style.backgroundColor, style.color].map(brightness);
  const seen = {
    dark: page < text,
    contrast: Math.max(page / text, text / page),
    images: all("img").length,
    chartLines: all("svg .line").filter((line) => line.getTotalLength() > 0).length,
    text: all("details pre").map((list) => list.textContent).join(""),
    counts: counts(),
    openAtFirst: visible(".detail").length,
  };
  click(".copy", 0);
  seen.copied = getSelection().toString();
  click(".toggle", 1);
  seen.openAfterClick = visible(".detail").length;
  click("th button", 1);
  seen.countsSorted = counts();
  click("th button", 1);
  seen.countsSortedAgain = counts();
  seen.byOpcode = search("legalizer g_readsteady");
  seen.byFileName = search("<img src");
  seen.byNonsense = search("no such thing");
  document.title = btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(seen))));
}
