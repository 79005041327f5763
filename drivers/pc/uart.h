/* The first serial port: 115200 baud, 8 bits, no parity. */
#pragma once

#include <stdbool.h>

/* False if there is none. */
bool uart_init(void);

bool uart_can_send(void);

/* Only once it can. */
void uart_send(char byte);

/* False if no byte has come. */
bool uart_receive(char *byte);
