/* The allocators and the page tables, in host memory at a PC's own addresses. */
#include "drivers/pc/port.h"
#include "kernel/memory/combining.h"
#include "kernel/memory/memory.h"
#include "kernel/memory/paging.h"
#include "tests/support/check.h"
#include "tests/support/cpu.h"

#include <string.h>
#include <sys/mman.h>
#include <tileboot/random.h>

enum { KB = 1 << 10, MB = 1 << 20 };
enum { LOW_START = 128 * KB, LOW_END = 636 * KB, KERNEL_END = MB + 100, RAM_END = 22 * MB };
enum { PACK_START = 2 * MB + 8, PACK_END = 3 * MB + 5, DIRT = 0xEE };

static CpuFeatures features;
static const void *root;
static bool root_is_pae;

const CpuFeatures *cpu_features(void)
{
    return &features;
}

void cpu_stop_paging(void)
{
    assert_false(interrupts_are_enabled);
    root = NULL;
}

void cpu_start_paging(const void *new_root, bool use_pae)
{
    root = new_root;
    root_is_pae = use_pae;
}

void combining_enable(uint64_t address, size_t size)
{
    (void)address;
    (void)size;
}

static int power_on(void **state)
{
    (void)state;
    const BootInfo boot = {.module = {PACK_START, PACK_END},
                           .ram = {{LOW_START, LOW_END}, {MB, RAM_END}},
                           .ram_count = 2};
    void *ram = mmap(physical_memory(LOW_START), RAM_END - LOW_START, PROT_READ | PROT_WRITE,
                     MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (ram == MAP_FAILED)
        return 1;
    memset(ram, DIRT, RAM_END - LOW_START);
    memory_init(&boot, KERNEL_END);
    return 0;
}

static bool is_all(uintptr_t start, uintptr_t end, uint8_t byte)
{
    const uint8_t *bytes = physical_memory(start);
    return bytes[0] == byte && memcmp(bytes, bytes + 1, end - start - 1) == 0;
}

/* A block that overlaps an earlier one finds its mark, or wipes it. */
static uintptr_t mark(void *block, size_t size)
{
    assert_true(is_all((uintptr_t)block, (uintptr_t)block + size, 0));
    return (uintptr_t)memset(block, 1, size);
}

static void take_everything(void)
{
    for (size_t size; (size = memory_available()) > 0;)
        assert_int_equal(mark(memory_alloc(size), size) % 16, 0);
}

TEST(all_free_memory_is_handed_out_and_no_other)
{
    assert_int_equal(memory_total_kb(), (RAM_END - MB + LOW_END - LOW_START) / KB);
    take_everything();
    assert_true(is_all(LOW_START, LOW_END, 1) && is_all(LOW_END, KERNEL_END, DIRT));
    assert_true(is_all(KERNEL_END + 15, PACK_START - 15, 1) && is_all(PACK_START, PACK_END, DIRT));
    assert_true(is_all(PACK_END + 15, RAM_END, 1));
    assert_panics(memory_alloc(10 * KB), "not enough memory for the game: at least 22023 KB is "
                                         "needed, and 22012 KB was found");
}

TEST(a_486_gets_screenfuls_side_by_side_and_still_all_its_memory)
{
    enum { SCREENFUL = 320 * 200 };
    features = (CpuFeatures){.is_486 = true};
    for (int i = 0; i < (LOW_END - LOW_START) / SCREENFUL; i++) {
        assert_int_equal(mark(memory_alloc(SCREENFUL), SCREENFUL), LOW_START + i * SCREENFUL);
        assert_true(mark(memory_alloc(16 * KB), 16 * KB) >= KERNEL_END);
    }
    assert_true(mark(memory_alloc(SCREENFUL), SCREENFUL) >= KERNEL_END);
    take_everything();
    assert_true(is_all(LOW_START, LOW_END, 1) && is_all(PACK_END + 15, RAM_END, 1));
    features = (CpuFeatures){0};
}

static uint8_t *ring;

static void plug_in_a_device(void *unused)
{
    (void)unused;
    memory_alloc(1000);
    ring = memset(memory_alloc_dma((DmaRequest){.size = 4 * KB}), 'R', 4 * KB);
}

static void take_everything_in_a_scene(void *unused)
{
    (void)unused;
    take_everything();
}

TEST(a_scene_gives_back_its_own_memory_but_not_a_devices)
{
    const size_t before = memory_available();
    memory_run_scene(plug_in_a_device, NULL);
    assert_int_equal(memory_available(), before - 4 * KB);
    memory_run_scene(take_everything_in_a_scene, NULL);
    assert_int_equal(memory_available(), before - 4 * KB);
    assert_true(is_all((uintptr_t)ring, (uintptr_t)ring + 4 * KB, 'R'));
}

static void report_what_is_left(void *left)
{
    memory_alloc(KB);
    *(size_t *)left = memory_available();
}

TEST(a_scene_takes_an_argument)
{
    const size_t before = memory_available();
    size_t left = 0;
    memory_run_scene(report_what_is_left, &left);
    assert_in_range(left, before - KB, before);
    assert_int_equal(memory_available(), before);
}

TEST(dma_memory_keeps_to_any_request)
{
    Random random = {1};
    int granted = 0;
    for (int i = 0; i < 2000; i++) {
        const DmaRequest request = {
            .size = (size_t)random_between(&random, 1, 40 * KB),
            .alignment = 1U << random_between(&random, 0, 12),
            .boundary = i % 2 ? 0 : 1U << random_between(&random, 14, 17),
            .limit = i % 50 ? 0 : (uintptr_t)random_between(&random, MB, 16 * MB),
        };
        void *block = memory_alloc_dma(request);
        if (!block)
            continue;
        const uintptr_t first = mark(block, request.size), last = first + request.size - 1;
        assert_int_equal(first % request.alignment, 0);
        assert_true(!request.boundary || first / request.boundary == last / request.boundary);
        assert_true(!request.limit || last < request.limit);
        granted++;
    }
    assert_in_range(granted, 800, 1900);
    assert_true(is_all(PACK_START, PACK_END, DIRT) && is_all(LOW_END, KERNEL_END, DIRT));
}

TEST(low_memory_is_kept_for_those_who_need_it)
{
    assert_true((uintptr_t)memory_alloc_dma((DmaRequest){.size = 500 * KB}) > 16 * MB);
    assert_non_null(memory_alloc_dma((DmaRequest){.size = 500 * KB, .limit = MB}));
    assert_null(memory_alloc_dma((DmaRequest){.size = 500 * KB, .limit = MB}));
}

#define ABSENT UINT64_MAX

enum { PRESENT = 1, CACHE_BITS = 0x18, LARGE = 0x80 };

/* What the CPU would find: the physical page, with its entry's cache bits. */
static uint64_t walk(const volatile void *pointer)
{
    const uint32_t address = (uintptr_t)pointer;
    uint64_t entry = (uintptr_t)root | PRESENT;
    for (int shift = root_is_pae ? 30 : 22; shift >= 12; shift -= root_is_pae ? 9 : 10) {
        const void *table = physical_memory(shift == 30 ? (uintptr_t)root : entry & ~0xFFFU);
        entry = root_is_pae ? ((const uint64_t *)table)[address >> shift & 511]
                            : ((const uint32_t *)table)[address >> shift & 1023];
        if (!(entry & PRESENT))
            return ABSENT;
        if (entry & LARGE) {
            assert_true(root_is_pae || features.large_pages);
            entry += address & ((1U << shift) - PAGE_SIZE);
            break;
        }
    }
    return entry & (~0xFFFULL | CACHE_BITS);
}

static void assert_only_ram_is_mapped(void)
{
    for (uint32_t address = 0; address < 2 * RAM_END; address += PAGE_SIZE)
        assert_int_equal(walk(physical_memory(address)),
                         address == 0 || address == MB || address >= RAM_END ? ABSENT : address);
}

TEST(paging_turns_to_pae_only_for_a_device_above_4_gb)
{
    paging_init(MB);
    assert_only_ram_is_mapped();
    const uint8_t *low = paging_map_device(0xFEBF0FF0, 32, CACHE_NONE);
    assert_int_equal((uintptr_t)low % PAGE_SIZE, 0xFF0);
    assert_null(paging_map_device(0xE000000000, PAGE_SIZE, CACHE_NONE));
    assert_null(paging_map_device(0x80000000, 256 * MB, CACHE_NONE));
    assert_false(root_is_pae);

    features.pae = true;
    const uint8_t *high = paging_map_device(0xE000000000, 9 * MB, CACHE_COMBINING);
    assert_true(root_is_pae && interrupts_are_enabled);
    assert_only_ram_is_mapped();
    assert_int_equal(walk(low), 0xFEBF0000 | 0x18);
    assert_int_equal(walk(low + 31), 0xFEBF1000 | 0x18);
    for (uint32_t offset = 0; offset < 9 * MB; offset += PAGE_SIZE)
        assert_int_equal(walk(high + offset), (0xE000000000 + offset) | 0x08);
    assert_int_equal(walk(high + 9 * MB), ABSENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(all_free_memory_is_handed_out_and_no_other, power_on),
        cmocka_unit_test_setup(a_486_gets_screenfuls_side_by_side_and_still_all_its_memory,
                               power_on),
        cmocka_unit_test_setup(a_scene_gives_back_its_own_memory_but_not_a_devices, power_on),
        cmocka_unit_test_setup(a_scene_takes_an_argument, power_on),
        cmocka_unit_test_setup(dma_memory_keeps_to_any_request, power_on),
        cmocka_unit_test_setup(low_memory_is_kept_for_those_who_need_it, power_on),
        cmocka_unit_test_setup(paging_turns_to_pae_only_for_a_device_above_4_gb, power_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
