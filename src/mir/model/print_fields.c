#include "mir/model/print_fields.h"

#include <string.h>

typedef struct {
  size_t block;
  size_t offset;
} Position;

typedef struct {
  GString *out;
  const Function *function;
  GArray *anchors; // of Position; filled on first use
} Printer;

static bool is_control(gunichar c) {
  return g_unichar_iscntrl(c) || c == 0x2028 || c == 0x2029 || c == 0xfeff || c >= 0xfffe;
}

static void print_quoted(GString *out, const char *text) {
  bool escapes = false;
  for (const char *c = text; *c; c = g_utf8_next_char(c))
    escapes |= is_control(g_utf8_get_char(c));
  g_string_append_c(out, escapes ? '"' : '\'');
  for (const char *c = text; *c; c = g_utf8_next_char(c)) {
    gunichar character = g_utf8_get_char(c);
    if (escapes && (is_control(character) || strchr("\"'\\#[]{}", *c)))
      g_string_append_printf(out, character > 0xff ? "\\U%08X" : "\\x%02X", character);
    else if (*c == '\'')
      g_string_append(out, "''");
    else
      g_string_append_unichar(out, character);
  }
  g_string_append_c(out, escapes ? '"' : '\'');
}

static void print_scalar(GString *out, const Phrase *text, bool quoted) {
  bool simple = text->kind == TOKEN_WORD || text->kind == TOKEN_INTEGER;
  if (quoted || !simple || phrase_in(text, "- --- ..."))
    print_quoted(out, text->text);
  else
    g_string_append(out, text->text);
}

static void print_block_or_scalar(const Printer *printer, const Node *node, const Phrase *text) {
  const Block *block = node->by_position ? function_block(printer->function, text) : NULL;
  if (block)
    g_string_append_printf(printer->out, "%zu", block->position);
  else
    print_scalar(printer->out, text, node->quoted && text == node->value);
}

static Position find_anchor(Printer *printer, uint32_t anchor) {
  GArray *anchors = printer->anchors;
  if (anchors->len == 0) {
    FOR_EACH_INSTRUCTION (printer->function, block, i) {
      uint32_t found = block_at(block, i)->anchor;
      g_array_set_size(anchors, MAX(anchors->len, found + 1));
      g_array_index(anchors, Position, found) = (Position){block->position, i};
    }
  }
  g_assert(anchor < anchors->len);
  return g_array_index(anchors, Position, anchor);
}

static void print_key(const Printer *printer, const Node *node) {
  print_block_or_scalar(printer, node, node->key);
  g_string_append_c(printer->out, ':');
}

static bool is_null(const Node *node) {
  return node->kind == NODE_SCALAR && !node->quoted && node->value->length == 0;
}

// NOLINTBEGIN(misc-no-recursion): at most MAX_FIELD_DEPTH deep.
static void print_flow(Printer *printer, const Node *node) {
  GString *out = printer->out;
  if (node->kind == NODE_SCALAR) {
    if (!is_null(node))
      print_block_or_scalar(printer, node, node->value);
    return;
  }
  bool mapping = node->kind == NODE_MAPPING;
  g_string_append_c(out, mapping ? '{' : '[');
  if (node->anchor) {
    Position at = find_anchor(printer, node->anchor);
    g_string_append_printf(out, " bb: %zu, offset: %zu", at.block, at.offset);
  }
  for (size_t i = 0; i < node->count; i++) {
    g_string_append(out, i || node->anchor ? ", " : " ");
    if (mapping) {
      print_key(printer, node->children[i]);
      g_string_append_c(out, ' ');
    }
    print_flow(printer, node->children[i]);
  }
  if (node->count || node->anchor)
    g_string_append_c(out, ' ');
  g_string_append_c(out, mapping ? '}' : ']');
}

// With `continues_line`, the first child follows the "- " that is already there.
static void print_children(Printer *printer, const Node *node, int indent, bool continues_line) {
  GString *out = printer->out;
  for (size_t i = 0; i < node->count; i++) {
    const Node *child = node->children[i];
    g_string_append_printf(out, "%*s", i == 0 && continues_line ? 1 : indent, "");
    if (child->key)
      print_key(printer, child);
    else
      g_string_append_c(out, '-');
    if (child->flow || child->count == 0) {
      if (!is_null(child))
        g_string_append_c(out, ' ');
      print_flow(printer, child);
      g_string_append_c(out, '\n');
    } else {
      if (child->key)
        g_string_append_c(out, '\n');
      print_children(printer, child, indent + 2, !child->key);
    }
  }
}
// NOLINTEND(misc-no-recursion)

void print_fields(GString *out, const Function *function) {
  g_string_append(out, "name: ");
  print_scalar(out, function->name, false);
  g_string_append_c(out, '\n');
  g_autoptr(GArray) anchors = g_array_new(false, true, sizeof(Position));
  print_children(&(Printer){out, function, anchors}, function->fields, 0, false);
}
