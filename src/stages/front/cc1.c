#include "stages/front/cc1.h"

#include "base/rule.h"

GStrv cc1_redirect(const char *const *cc1, const char *output, bool emit_ir) {
  g_auto(GStrv) words = words_without(cc1, emit_ir ? "-emit-obj|-S" : "", "-o");
  return words_join(as_words(words), WORDS("-o", output, emit_ir ? "-emit-llvm" : NULL));
}

// What is not here reaches llc as an attribute or a flag of the module. Each expression is matched
// with a word, or with a word, a space and the next. The first row that fits counts.
static struct {
  Rule cc1;
  const char *llc; // empty: llc has it without being told
} TRANSLATIONS[] = {
#define ROW(cc1, llc)                                                                              \
  { {.source = "(?s)^" cc1 "$"}, llc }
    ROW("-triple (.*)", "-mtriple=\\1"),
    ROW("-target-cpu (.*)", "-mcpu=\\1"),
    ROW("-target-feature (.*)", "-mattr=\\1"),
    ROW("-target-abi (.*)", "-target-abi=\\1"),
    ROW("-mrelocation-model (.*)", "-relocation-model=\\1"),
    ROW("-mfloat-abi softfp", "-float-abi=soft"),
    ROW("-mfloat-abi (.*)", "-float-abi=\\1"),
    ROW("-meabi (.*)", "-meabi=\\1"),
    ROW("-mthread-model (.*)", "-thread-model=\\1"),
    ROW("-mllvm (.*)", "\\1"),
    ROW("-mcmodel=default", ""),
    ROW("-mcmodel=(.*)", "-code-model=\\1"),
    ROW("-mlarge-data-threshold=(.*)", "-large-data-threshold=\\1"),
    ROW("-mtls-size=(.*)", "-tls-size=\\1"),
    ROW("-exception-model=seh", "-exception-model=wineh"),
    ROW("-exception-model=none", ""),
    ROW("-exception-model=(.*)", "-exception-model=\\1"),
    ROW("-debugger-tuning=(.*)", "-debugger-tune=\\1"),
    ROW("-fbasic-block-sections=(?:list=)?(.*)", "-basic-block-sections=\\1"),
    ROW("-f(function-sections|data-sections|emulated-tls|split-machine-functions|addrsig"
        "|basic-block-address-map|unique-basic-block-section-names|stack-size-section"
        "|separate-named-sections)",
        "-\\1"),
    ROW("-fforce-dwarf-frame", "-force-dwarf-frame-section"),
    ROW("-fno-unique-section-names", "-unique-section-names=false"),
    ROW("-fno-use-init-array", "-use-ctors"),
    ROW("-fbinutils-version=(.*)", "-binutils-version=\\1"),
    ROW("-enable-tlsdesc", "-enable-tlsdesc"),
    ROW("-mabi=vec-extabi", "-vec-extabi"),
    ROW("-gdwarf64", "-dwarf64"),
    ROW("-gstrict-dwarf", "-strict-dwarf"),
    ROW("-split-dwarf-file (.*)", "-split-dwarf-file=\\1"),
    ROW("-mrelax-all", "-mc-relax-all"),
    ROW("-no-integrated-as", "-no-integrated-as"),
    ROW("-emit-obj", "-filetype=obj"),
#undef ROW
};

static char optimisation_level(const char *const *cc1) {
  static Rule flag = {.source = "^-O(?:[0-9szg]|fast)?$"};
  char level = '0';
  for (; *cc1; cc1++) {
    if (!rule_matches(&flag, *cc1))
      continue;
    char letter = (*cc1)[2];
    if (letter == 's' || letter == 'z')
      level = '2';
    else if (letter == 'g' || !letter)
      level = '1';
    else
      level = MIN(letter, '3');
  }
  return level;
}

static bool translate(const char *text, Compilation *compilation) {
  for (size_t i = 0; i < G_N_ELEMENTS(TRANSLATIONS); i++)
    if (rule_matches(&TRANSLATIONS[i].cc1, text)) {
      g_autofree char *flag = rule_replace(&TRANSLATIONS[i].cc1, text, TRANSLATIONS[i].llc);
      if (*flag)
        compilation_add_flag(compilation, "%s", flag);
      return true;
    }
  return false;
}

void cc1_to_llc_flags(const char *const *cc1, Compilation *compilation) {
  compilation_add_flag(compilation, "-O%c", optimisation_level(cc1));
  for (const char *const *word = cc1; *word; word++) {
    g_autofree char *pair = word[1] ? g_strjoin(" ", word[0], word[1], NULL) : NULL;
    if (!translate(*word, compilation) && pair && translate(pair, compilation))
      word++;
  }
}
