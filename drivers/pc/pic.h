/* The two 8259 interrupt controllers. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    IRQ_PIT = 0,
    IRQ_KEYBOARD = 1,
    IRQ_BROWSER = 3,
    IRQ_RTC = 8,
    IRQ_MOUSE = 12,
    IRQ_COUNT = 16
} Irq;

enum { PIC_FIRST_VECTOR = 32 };

/* Every line starts masked. */
void pic_init(void);
void pic_set_masked(Irq irq, bool masked);

/* With a bit for each line. Swapping returns the masks from before. */
uint16_t pic_firmware_masks(void);
uint16_t pic_swap_masks(uint16_t masks);

/* False if the interrupt is spurious: its line dropped before the CPU asked. Otherwise call
 * pic_end() once it has been handled. */
bool pic_begin(Irq irq);
void pic_end(Irq irq);
