#include "kernel/time/task.h"

#include "engine/base/compiler.h"
#include "kernel/cpu/vectors.h"

static Task *current;
static void *caller_paused_at;

/* Notes this stack's place in `from`, and returns into the one whose place is `to`. It must be
 * inlined, or GCC would take it for a call that cannot see this file's variables. */
ALWAYS_INLINE void switch_stack(void **from, void *to)
{
    __asm__ volatile("push %%ebp; push $1f; mov %%esp, (%0); mov %1, %%esp; ret; 1: pop %%ebp"
                     : "+a"(from), "+d"(to)
                     :
                     : "ebx", "ecx", "esi", "edi", "cc", "memory");
}

static void run_to_end(void)
{
    current->run();
    current->paused_at = NULL;
    void *unused;
    switch_stack(&unused, caller_paused_at);
}

/* As if run_to_end() had been called, with the stack aligned as the compiler expects. */
static void *first_place(const Task *task)
{
    void (**top)(void) = (void (**)(void))(task->stack + TASK_STACK_SIZE);
    top[-2] = run_to_end;
    return &top[-2];
}

bool task_is_paused(const Task *task)
{
    return task->paused_at != NULL;
}

void task_step(Task *task)
{
    if (current) /* a panic within the task is waiting */
        return;
    current = task;
    vectors_expect_any_stack = true;
    switch_stack(&caller_paused_at, task->paused_at ? task->paused_at : first_place(task));
    vectors_expect_any_stack = false;
    current = NULL;
}

/* The last look comes a step after the time is up, so a long frame cannot cause a timeout. */
bool task_wait_until(Condition *is_met, void *context, Time timeout)
{
    if (!current)
        return wait_until(is_met, context, timeout);
    const Time start = clock_now();
    for (bool is_late = timeout == 0;; is_late = clock_now() - start > timeout) {
        switch_stack(&current->paused_at, caller_paused_at);
        if (is_met(context))
            return true;
        if (is_late)
            return false;
    }
}
