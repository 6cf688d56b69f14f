// Splits a file into its documents. A .mir file is not quite YAML: llc also takes a leading "...",
// a document with no "---", and IR that runs straight into a function. So this is done by lines.
#include "mir/model/parse.h"

#include "ir/model/parse.h"
#include "mir/model/parse_body.h"
#include "mir/model/parse_fields.h"
#include "mir/model/side_tables.h"
#include "mir/model/target.h"

#include <string.h>

typedef struct {
  Module *module;
  const Source *source;
  GError **error;
  Text rest;
  uint32_t line; // the number of the first line of `rest`
} Splitter;

static void take_line(Splitter *splitter) {
  Text line;
  splitter->line += next_line(&splitter->rest, &line);
}

static bool at_end(const Splitter *splitter) {
  return splitter->rest.start >= splitter->rest.end;
}

static size_t indentation(Text line) {
  return (size_t)(text_skip_blanks(line).start - line.start);
}

static bool is_blank_or_comment(Text line) {
  Text content = text_skip_blanks(line);
  return content.start == content.end || *content.start == '#';
}

static bool is_marker(Text line) {
  return (text_starts_with(line, "---") || text_starts_with(line, "...")) &&
         (text_length(line) == 3 || line.start[3] == ' ' || line.start[3] == '\t');
}

// Takes the lines of a "|" block that belongs to a line with this indentation.
static Text take_literal(Splitter *splitter, size_t parent_indentation) {
  Text literal = splitter->rest;
  for (; !at_end(splitter); take_line(splitter)) {
    Text line = first_line(splitter->rest);
    if (indentation(line) <= parent_indentation && !is_blank_or_comment(line))
      break;
  }
  literal.end = splitter->rest.start;
  return literal;
}

static bool starts_body(Text line) {
  Text rest = text_skip_blanks(line);
  if (!text_starts_with(rest, "body"))
    return false;
  rest = text_skip_blanks((Text){rest.start + strlen("body"), rest.end});
  if (!text_starts_with(rest, ":"))
    return false;
  return text_starts_with(text_skip_blanks((Text){rest.start + 1, rest.end}), "|");
}

static bool parse_ir(Splitter *splitter) {
  take_line(splitter);
  Text text = take_literal(splitter, 0);
  // A YAML comment ends the IR. It cannot be left to the lexer: "#dbg_value" is IR.
  Text rest = text;
  size_t margin = 0;
  for (Text line; next_line(&rest, &line);) {
    if (text_starts_with(text_skip_blanks(line), "#") && indentation(line) < MAX(margin, 1)) {
      text.end = line.start;
      break;
    }
    if (margin == 0 && !is_blank_or_comment(line))
      margin = indentation(line);
  }
  splitter->module->ir = ir_parse(splitter->module->arena, splitter->source, text, splitter->error);
  return splitter->module->ir != NULL;
}

// A body that is not a "|" block has been unfolded by libyaml, so its lines are its own.
static bool parse_scalar_body(Function *function, const Phrase *body, const Splitter *splitter) {
  g_autofree char *name =
      g_strdup_printf("%s, body of '%s'", splitter->source->name, function->name->text);
  g_autoptr(GBytes) bytes = g_bytes_new_static(body->text, body->length);
  g_auto(Source) source = {0};
  return source_init(&source, name, bytes, splitter->error) &&
         parse_body(function, &source, source_text(&source), function->line, splitter->error);
}

static bool parse_function(Splitter *splitter) {
  Document document = {.text = splitter->rest, .line = splitter->line};
  uint32_t body_line = 0;
  while (!at_end(splitter) &&
         (splitter->line == document.line || !is_marker(first_line(splitter->rest)))) {
    Text line = first_line(splitter->rest);
    take_line(splitter);
    if (!body_line && starts_body(line)) {
      body_line = splitter->line;
      document.skipped = take_literal(splitter, indentation(line));
    }
  }
  document.text.end = splitter->rest.start;

  Arena *arena = splitter->module->arena;
  const Node *fields = parse_fields(arena, splitter->source, document, splitter->error);
  if (!fields)
    return false;
  Function *function = function_new(arena);
  function->id = (uint32_t)module_length(splitter->module);
  g_ptr_array_add(splitter->module->functions, function);
  function->line = document.line;
  function->name = node_value(fields, "name");
  if (!function->name)
    return source_fail(splitter->source, document.text.start, splitter->error,
                       "this machine function has no 'name:'");
  const Phrase *body = node_value(fields, "body");
  if (!body && node_get(fields, "body"))
    return source_fail(splitter->source, document.text.start, splitter->error,
                       "this function's 'body:' lacks the '|' after it");
  fields = node_replace(arena, fields, node_get(fields, "name"), NULL);
  function->fields = node_replace(arena, fields, node_get(fields, "body"), NULL);
  if (node_get(function->fields, "name") || node_get(function->fields, "body"))
    return source_fail(splitter->source, document.text.start, splitter->error,
                       "this function has a second 'name:' or 'body:'; is a '---' missing?");
  bool parsed = body_line || !body ? parse_body(function, splitter->source, document.skipped,
                                                body_line, splitter->error)
                                   : parse_scalar_body(function, body, splitter);
  if (!parsed)
    return false;
  resolve_positions(function);
  return true;
}

static bool check_not_a_dump(const Splitter *splitter, Text line) {
  if (!text_starts_with(line, "# Machine code for function") &&
      !text_starts_with(line, "*** IR Dump") && !text_starts_with(line, "; *** IR Dump"))
    return true;
  return source_fail(splitter->source, line.start, splitter->error,
                     "this is a dump from -print-after or -print-before, which llc cannot read; "
                     "write MIR with -stop-before=PASS");
}

static bool parse_documents(Splitter *splitter) {
  Module *module = splitter->module;
  while (!at_end(splitter)) {
    Text line = first_line(splitter->rest);
    bool first = !module->ir && module_length(module) == 0;
    Text content = text_skip_blanks((Text){line.start + (is_marker(line) ? 3 : 0), line.end});
    bool parsed = true;
    if (first && text_starts_with(content, "|"))
      parsed = parse_ir(splitter);
    else if (is_blank_or_comment(content) || text_starts_with(line, "%YAML") ||
             (is_marker(line) && !text_starts_with(content, "{")))
      take_line(splitter);
    else
      parsed = parse_function(splitter);
    if (!parsed)
      return false;
  }
  return true;
}

static Module *with_target(Module *module, const Target *known) {
  const Target *target = known ? target_ref(known) : target_learn(module->functions);
  for (size_t i = 0; i < module_length(module); i++)
    function_set_target(module_edit(module, i), target);
  target_unref(target);
  return module;
}

Module *module_parse(const char *name, GBytes *text, GError **error) {
  return module_parse_for(NULL, name, text, error);
}

Module *module_parse_for(const Target *target, const char *name, GBytes *text, GError **error) {
  g_auto(Source) source = {0};
  if (!source_init(&source, name, text, error))
    return NULL;
  g_autoptr(Module) module = module_new();
  Text all = source_text(&source);
  g_autoptr(GError) cause = NULL;
  Splitter splitter = {module, &source, &cause, all, 1};
  if (parse_documents(&splitter))
    return with_target(g_steal_pointer(&module), target);

  splitter.error = error;
  for (Text line; next_line(&all, &line);)
    if (!check_not_a_dump(&splitter, line))
      return NULL;
  g_propagate_error(error, g_steal_pointer(&cause));
  return NULL;
}
