// Turns today's signature back into that of release 1.0. The rules here are that release's, and
// must not follow those of llc/message.c.
#include "triage/coarse_id.h"

#include "base/rule.h"
#include "llc/findings.h"
#include "llc/message.h"

static char *coarse_message(const char *line) {
  static Rule opcode = {
      .source =
          "^(?|(LLVM ERROR: (?:cannot select|unable to \\w+ instruction|[^:]+(?=: .*[%$].* "
          "\\(in function: )): )(?:(?:[-a-z]+ )*[%$][^=]*? = )?(?:[-a-z]+ )*(\\w+)(?:.*?"
          "(intrinsic\\(@[\\w.]+\\)))?|(LLVM ERROR: Cannot select: )\\w+: ([\\w,]+ = [\\w:]+)).*"};
  static Rule dropped = {
      .source = "^[^\\s:]+: (?=error: )|(?:^|(?<=: ))(?:<[^>]*>|[^\\s:]+|/[^:]+)(?::\\d+)+: "
                "|(?<=: )in function .*?\\)[^:]*: | \\(in function: .*\\)$|(?<=error: )/[^:]+: "
                "| at line \\d+"};
  static Rule replaced = {
      .source = "\\b(?:[Ff]unction|[Ss]ymbol|[Gg]lobal|variable|label|block|register|value|call to"
                "|in|of):? ['\"`]\\K[^'\"]+(?=['\"])|\\b(?:in|for) function:? \\K[^\\s'\":,]+"
                "|\\bvirtual register \\K\\S+(?= in function)|\\b[Rr]egister \\K[A-Z]+\\d\\w*"
                "|\\bto spill \\K\\w+(?= from)|(?<![\\w'])(?:[%@$!]|bb\\.|\\.L)(?!llvm\\.)"
                "(?:\"[^\"]*\"|[-\\w.$]+)|(?<![\\w.])(?:/[^\\s:'\"]+/[^\\s:'\"]+"
                "|-?(?:0x[0-9a-fA-F]+|\\d+)\\b)"};
  if (rule_matches(&opcode, line))
    return g_strstrip(rule_replace(&opcode, line, "\\1\\2 \\3"));
  g_autofree char *rest = rule_replace(&dropped, line, "");
  return g_strstrip(rule_replace(&replaced, rest, "_"));
}

Digest coarse_id(const Response *response) {
  static Rule running = {.source = "Running pass (?|'(.*?)' on |\"(.*?)\" on )"};
  g_auto(Findings) findings = findings_read(response->run);
  Signature coarse = *response->signature;
  coarse.detail = NULL;

  // It took the innermost "Running pass" as it stood, even if that named a whole pipeline.
  g_autofree char *pass = findings.running ? rule_capture(&running, findings.running) : NULL;
  if (coarse.kind != FAILURE_VERIFIER || !findings.banner) {
    coarse.pass = pass;
    coarse.while_reading |= coarse.kind == FAILURE_VERIFIER && !findings.running;
  }

  // It left printed IR and bare names in the line that a message is made from.
  const char *line = coarse.raw_message;
  if (line && g_str_has_prefix(line, "UNREACHABLE"))
    line = findings.before_assertion;
  g_autoptr(GString) message = g_string_new(coarse.message);
  if (line && !strstr(line, "Assertion ")) {
    g_autofree char *today = message_normalise(line, NULL);
    g_autofree char *then = coarse_message(line);
    g_string_replace(message, today, then, 1);
    coarse.message = message->str;
  }
  g_autofree char *text = signature_line(&coarse);
  return digest_of_text(text);
}
