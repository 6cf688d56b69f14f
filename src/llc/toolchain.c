#include "llc/toolchain.h"

#include "base/error.h"
#include "base/words.h"
#include "llc/find.h"

#include <elf.h>

typedef struct {
  int machine;
  unsigned char word_size;
  unsigned char byte_order;
  const char *triple;
  const char *debian;   // its name there
  const char *emulator; // with the flags that turn on the common extensions
} Processor;

// clang-format off
static const Processor PROCESSORS[] = {
  {EM_X86_64,  ELFCLASS64, ELFDATA2LSB, "x86_64-linux-gnu",        "amd64",    "qemu-x86_64 -cpu max"},
  {EM_386,     ELFCLASS32, ELFDATA2LSB, "i686-linux-gnu",          "i386",     "qemu-i386 -cpu max"},
  {EM_AARCH64, ELFCLASS64, ELFDATA2LSB, "aarch64-linux-gnu",       "arm64",    "qemu-aarch64"},
  {EM_ARM,     ELFCLASS32, ELFDATA2LSB, "arm-linux-gnueabihf",     "armhf",    "qemu-arm"},
  {EM_PPC64,   ELFCLASS64, ELFDATA2LSB, "powerpc64le-linux-gnu",   "ppc64el",  "qemu-ppc64le -cpu power10"},
  {EM_S390,    ELFCLASS64, ELFDATA2MSB, "s390x-linux-gnu",         "s390x",    "qemu-s390x -cpu max"},
  {EM_MIPS,    ELFCLASS64, ELFDATA2LSB, "mips64el-linux-gnuabi64", "mips64el", "qemu-mips64el"},
  {EM_RISCV,   ELFCLASS64, ELFDATA2LSB, "riscv64-linux-gnu",       "riscv64",
   "qemu-riscv64 -cpu rv64,v=true,vext_spec=v1.0,zba=true,zbb=true,zbc=true,zbs=true"},
};
// clang-format on

// NULL if it is not in the table. The first fields of the header are the same for both word sizes.
static const Processor *processor_of(const void *file, size_t size) {
  Elf32_Ehdr header;
  if (size < sizeof header || memcmp(file, ELFMAG, SELFMAG) != 0)
    return NULL;
  memcpy(&header, file, sizeof header);
  unsigned char order = header.e_ident[EI_DATA];
  const uint8_t *field = (const uint8_t *)&header.e_machine;
  int machine = order == ELFDATA2LSB ? field[1] << 8 | field[0] : field[0] << 8 | field[1];
  for (const Processor *row = PROCESSORS; row < PROCESSORS + G_N_ELEMENTS(PROCESSORS); row++)
    if (row->machine == machine && row->word_size == header.e_ident[EI_CLASS] &&
        row->byte_order == order)
      return row;
  return NULL;
}

static const Processor *host_processor(void) {
  g_autoptr(GMappedFile) self = g_mapped_file_new("/proc/self/exe", false, NULL);
  return self ? processor_of(g_mapped_file_get_contents(self), g_mapped_file_get_length(self))
              : NULL;
}

static bool is_installed(const char *program) {
  g_autofree char *path = g_find_program_in_path(program);
  return path != NULL;
}

// The one without a number is the distribution's default, which may be too old for the target.
static char *newest(const char *tool) {
  g_auto(GStrv) names = tool_installed(tool);
  return *names ? g_find_program_in_path(names[names[1] && g_str_equal(*names, tool)]) : NULL;
}

static GStrv cross_linker(const Processor *processor) {
  g_autofree char *gcc = g_strconcat(processor->triple, "-gcc", NULL);
  if (is_installed(gcc))
    return words_join(WORDS(gcc, "-static"), NULL);
  g_autofree char *clang = newest("clang");
  g_autofree char *lld = newest("ld.lld");
  g_autofree char *target = g_strconcat("--target=", processor->triple, NULL);
  g_autofree char *linker = g_strconcat("--ld-path=", lld, NULL);
  // The C library for MIPS needs an executable stack, and lld refuses that unless it is told.
  const char *stack = processor->machine == EM_MIPS ? "-Wl,-z,execstack" : NULL;
  return clang && lld ? words_join(WORDS(clang, target, linker, "-static", stack), NULL) : NULL;
}

bool toolchain_find(Toolchain *toolchain, GBytes *object, GError **error) {
  const Processor *processor =
      processor_of(g_bytes_get_data(object, NULL), g_bytes_get_size(object));
  if (!processor)
    return fail(error, ERROR_USAGE,
                "there is no default way to run code for this target: give --runner a script that "
                "links object files and runs the program");
  if (processor == host_processor()) {
    // Without -no-pie, code that is not position-independent would not link.
    toolchain->linker = words_join(WORDS("cc", "-no-pie"), NULL);
    toolchain->packages = g_strdup("gcc and libc6-dev");
  } else {
    toolchain->linker = cross_linker(processor);
    toolchain->emulator = g_strsplit(processor->emulator, " ", 0);
    g_autofree char *name = g_strdelimit(g_strdup(processor->triple), "_", '-');
    toolchain->packages = g_strdup_printf("gcc-%s and libc6-dev-%s-cross", name, processor->debian);
  }
  if (!toolchain->linker || !is_installed(*toolchain->linker))
    return fail(error, ERROR_USAGE, "there is no linker for %s: install %s, or give --runner",
                processor->triple, toolchain->packages);
  return !toolchain->emulator || is_installed(*toolchain->emulator) ||
         fail(error, ERROR_USAGE, "there is no %s: install qemu-user, or give --runner",
              *toolchain->emulator);
}

void toolchain_clear(Toolchain *toolchain) {
  g_strfreev(toolchain->linker);
  g_strfreev(toolchain->emulator);
  g_free(toolchain->packages);
}
