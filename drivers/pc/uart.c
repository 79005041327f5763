#include "drivers/pc/uart.h"

#include "drivers/pc/port.h"

enum {
    DATA = 0x3F8,
    INTERRUPT_ENABLE,
    FIFO_CONTROL,
    LINE_CONTROL,
    MODEM_CONTROL,
    LINE_STATUS,
    DIVISOR_LOW = DATA,
    DIVISOR_HIGH = INTERRUPT_ENABLE,
};
enum { LINE_8N1 = 0x03, LINE_DIVISOR_ACCESS = 0x80, DIVISOR_115200 = 1 };
enum { FIFO_ON = 0x01, MODEM_READY = 0x03, STATUS_HAS_BYTE = 1 << 0, STATUS_CAN_SEND = 1 << 5 };

bool uart_init(void)
{
    port_write8(LINE_CONTROL, LINE_DIVISOR_ACCESS);
    port_write8(DIVISOR_LOW, DIVISOR_115200);
    port_write8(DIVISOR_HIGH, 0);
    port_write8(LINE_CONTROL, LINE_8N1);
    port_write8(INTERRUPT_ENABLE, 0);
    port_write8(MODEM_CONTROL, MODEM_READY);
    port_write8(FIFO_CONTROL, FIFO_ON); /* last: an empty ISA bus may echo the byte before */
    return port_read8(LINE_CONTROL) == LINE_8N1;
}

bool uart_can_send(void)
{
    return port_read8(LINE_STATUS) & STATUS_CAN_SEND;
}

void uart_send(char byte)
{
    port_write8(DATA, (uint8_t)byte);
}

bool uart_receive(char *byte)
{
    const bool has_byte = port_read8(LINE_STATUS) & STATUS_HAS_BYTE;
    if (has_byte)
        *byte = (char)port_read8(DATA);
    return has_byte;
}
