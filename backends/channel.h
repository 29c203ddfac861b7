// What passes between a backend and its worker. Both are the same program, so structs are sent as
// they are.
#pragma once

#include "backends/backend.h"

// The argument that makes any program of ours a worker, and the descriptors that it then has.
#define WORKER_FLAG "--serve-as-worker"
enum {
    WORKER_SOCKET = 3,
    WORKER_STATUS = 4, // a WorkerStatus to map
};

// Shared memory, so that it outlasts the worker.
typedef struct {
    Component component; // the one that is running
    bool dispatching;    // the device, not the compiler, is at work
    _Atomic bool held;   // the dispatch must wait
    bool out_of_memory;  // our own code was, which is no finding
    int signal;
    char frames[2048]; // as StepResult.frames
    Edges edges;
    bool wants_code_features;
    CodeFeatures code_features;
} WorkerStatus;

typedef enum {
    REQUEST_OPEN, // head: the route. The reply's blob is a Greeting
    // head: "case", "stage", "argument", "wanted"; for a detour, also "detour" and "made", whose
    // data comes before the case's, at "case_offset". The reply is a Translation
    REQUEST_TRANSLATE,
    REQUEST_EXECUTE, // head: "case". The reply's blob has the buffers' data, then attachments
    REQUEST_CLOSE,   // no reply
} Request;

typedef struct {
    bool opened;
    bool driver_loaded;
    Error error;
    uint32_t device_count;
    Device device;
    Target target;
} Greeting;

// The part of a message that has a fixed size.
typedef struct {
    Request request;
    double timeout;      // of a request
    uint64_t lane_steps; // of a request to execute: these two as in Execution
    bool attach;
    double seconds;  // of a reply: inside the code under test
    Verdict verdict; // of a reply
    bool retire;     // of a reply: this worker must be replaced
    // Of an executor's reply.
    Component component;    // that it ended in
    Component runner;       // the last that it announced, else nameless
    char fault[FAULT_SIZE]; // as in RunContext
} Envelope;

typedef struct {
    Envelope envelope;
    json_t *head; // or NULL
    Bytes blob;
    char *text; // the source to execute, why that failed, or a greeting's GL extensions
} Message;

void message_free(Message *message);

typedef struct {
    int socket;
    // For a socket that does not block: waits for one of poll's events, or gives up with false.
    bool (*wait)(void *context, short events);
    void *context;
} Channel;

// False where the other side is gone, or the wait gave up.
bool channel_send(const Channel *channel, const Message *message);
bool channel_receive(const Channel *channel, Message *message);
