/* Processes that all solve one game for the first time succeed on a file system that has no locks. */
#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

enum { ROUNDS = 4, PROCESSES = 3 };

static int refused_locks;

/* The library finds this before the system's. */
int flock(int file, int operation) {
    (void)file;
    (void)operation;
    refused_locks++;
    errno = ENOLCK;
    return -1;
}

/* Each process waits for the others, so that all of them find no table. */
static int wait_for_others(void *gate, uint64_t done, uint64_t total) {
    int *ends = gate;
    char byte;
    (void)done;
    (void)total;
    if (ends[1] >= 0) close(ends[1]);
    ends[1] = -1;
    return read(ends[0], &byte, 1) != 0;
}

int main(void) {
    UrRules rules;
    OK(ur_rules_parse("pieces=2", &rules));
    for (int round = 0; round < ROUNDS; round++) {
        char folder[64];
        int gate[2], status;
        snprintf(folder, sizeof folder, "without-locks-%ld-%d", (long)getpid(), round);
        CHECK(setenv("UR_CACHE_DIR", folder, 1) == 0 && pipe(gate) == 0);
        for (int process = 0; process < PROCESSES; process++) {
            UrJob *job;
            UrTable *table;
            if (fork() != 0) continue;
            OK(ur_job_new(&job));
            OK(ur_job_set_progress(job, wait_for_others, gate));
            OK(ur_table_open_cached(rules, job, &table));
            OK(ur_table_verify(table, NULL, NULL));
            CHECK(refused_locks == 1);
            ur_table_free(table);
            ur_job_free(job);
            return 0;
        }
        close(gate[0]);
        close(gate[1]);
        for (int process = 0; process < PROCESSES; process++) CHECK(wait(&status) > 0 && status == 0);
    }
    return 0;
}
