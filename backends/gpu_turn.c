#include "backends/gpu_turn.h"

#include <pthread.h>

typedef struct {
    Device device;
    uint32_t resets;
    uint32_t lone_resets; // those with one step in flight
} Gpu;

// One queue serves all GPUs, since a driver that gives no UUID may share one unnoticed.
static struct {
    pthread_mutex_t mutex;
    pthread_cond_t ended; // signalled when a turn ends
    VEC(Gpu) gpus;
    uint64_t turns; // ever begun
    uint32_t running;
    uint32_t alone; // turns that run alone, or wait to
} queue = {.mutex = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};

// Two builds of a driver may give one GPU two UUIDs, and two APIs give it two drivers.
static bool is_same_gpu(const Device *a, const Device *b) {
    return (*a->uuid && strcmp(a->uuid, b->uuid) == 0) ||
           (a->ordinal == b->ordinal && strcmp(a->driver, b->driver) == 0);
}

// With the mutex held.
static Gpu *find_gpu(const Device *device) {
    FOR_EACH (gpu, &queue.gpus) {
        if (is_same_gpu(&gpu->device, device)) {
            return gpu;
        }
    }
    VEC_PUSH(&queue.gpus, (Gpu){.device = *device});
    return &queue.gpus.items[queue.gpus.count - 1];
}

uint32_t gpu_resets(const Device *device) {
    pthread_mutex_lock(&queue.mutex);
    uint32_t resets = device->hardware ? find_gpu(device)->resets : 0;
    pthread_mutex_unlock(&queue.mutex);
    return resets;
}

void gpu_turn_ask_alone(GpuTurn *turn) {
    pthread_mutex_lock(&queue.mutex);
    turn->alone = true;
    queue.alone++;
    pthread_mutex_unlock(&queue.mutex);
}

void gpu_turn_begin(GpuTurn *turn) {
    pthread_mutex_lock(&queue.mutex);
    while (turn->alone ? queue.running > 0 : queue.alone > 0) {
        pthread_cond_wait(&queue.ended, &queue.mutex);
    }
    const Gpu *gpu = find_gpu(turn->device);
    turn->overlapped = queue.running++ > 0;
    turn->turns = ++queue.turns;
    turn->resets = gpu->resets;
    turn->lone_resets = gpu->lone_resets;
    pthread_mutex_unlock(&queue.mutex);
}

void gpu_turn_end(GpuTurn *turn, bool lost) {
    pthread_mutex_lock(&queue.mutex);
    Gpu *gpu = find_gpu(turn->device);
    turn->overlapped |= queue.turns != turn->turns;
    if (lost && gpu->resets == turn->resets) {
        gpu->resets++;
        gpu->lone_resets += !turn->overlapped;
    }
    queue.running--;
    queue.alone -= turn->alone;
    turn->alone = turn->overlapped && gpu->resets != turn->resets;
    queue.alone += turn->alone;
    pthread_cond_broadcast(&queue.ended);
    pthread_mutex_unlock(&queue.mutex);
}

bool gpu_turn_saw_cause(const GpuTurn *turn) {
    pthread_mutex_lock(&queue.mutex);
    bool saw = find_gpu(turn->device)->lone_resets != turn->lone_resets;
    pthread_mutex_unlock(&queue.mutex);
    return saw;
}
