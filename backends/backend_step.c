// Has a backend's worker run one step: a stage, or the executor.
#include "backends/backend_state.h"

#include "backends/gpu_turn.h"

void step_result_free(StepResult *result) {
    free(result->message);
    free(result->frames);
    free(result->log);
    free(result->fault);
    artefacts_free(&result->attachments);
    translation_free(&result->translation);
    buffers_free(&result->buffers);
    *result = (StepResult){0};
}

// Takes over the request, and puts the case into it. A worker that died gives an empty reply.
static bool call(Backend *backend, Message *request, const Case *test, Message *reply,
                 StepResult *result, Error *error) {
    if (!backend_ensure_worker(backend, error)) {
        message_free(request);
        return false;
    }
    Bytes before = request->blob;
    json_object_set_new(request->head, "case", case_pack(test, &request->blob));
    if (before.count > 0) {
        json_object_set_new(request->head, "case_offset", json_integer((json_int_t)before.count));
        VEC_APPEND(&before, request->blob.items, request->blob.count);
        VEC_FREE(&request->blob);
        request->blob = before;
    }
    CallEnd end = worker_call(backend->worker, request, reply, result);
    bool executed = request->envelope.request == REQUEST_EXECUTE;
    message_free(request);
    if (end == CALL_ANSWERED) {
        result->verdict = reply->envelope.verdict;
        result->seconds = reply->envelope.seconds;
        result->message = text_copy(reply->text);
    }
    bool lost = executed && end == CALL_ANSWERED && result->verdict == VERDICT_CRASH &&
                !reply->envelope.fault[0];
    if (backend->route.device.hardware && (lost || end == CALL_DEVICE_HUNG)) {
        result->loss = LOSS_ALONE; // take_turn drops the worker
    } else if (end != CALL_ANSWERED || reply->envelope.retire) {
        backend_drop_worker(backend);
    }
    return end != CALL_INTERRUPTED || FAIL(error, ERROR_MACHINE, "interrupted");
}

// Takes over the request.
static bool translate(Backend *backend, Message request, const RouteStep *stage, Language wanted,
                      const Case *test, StepResult *result, Error *error) {
    *result = (StepResult){.component = component_named(stage->name, "")};
    request.envelope.request = REQUEST_TRANSLATE;
    json_object_update_new(request.head,
                           json_pack("{ss ss? ss}", "stage", stage->name, "argument",
                                     stage->argument, "wanted", language_name(wanted)));
    Message reply;
    if (!call(backend, &request, test, &reply, result, error)) {
        return false;
    }
    Translation *translation = &result->translation;
    bool ok = !reply.head || translation_unpack(reply.head, &reply.blob, translation, error);
    if (ok && reply.head) {
        result->component = translation->component;
        result->others = translation->others;
        result->message = text_copy(translation->message);
    } else if (ok) { // the worker died, and a report still needs the command lines
        *translation = stage_rehearse(backend_stage_call(backend, stage, wanted), test);
    }
    message_free(&reply);
    if (!ok) {
        step_result_free(result);
    }
    return ok;
}

bool backend_translate(Backend *backend, const RouteStep *stage, Language wanted, const Case *test,
                       StepResult *result, Error *error) {
    return translate(backend, (Message){.head = json_object()}, stage, wanted, test, result, error);
}

bool backend_take_detour(Backend *backend, const RouteStep *stage, Language wanted, size_t number,
                         const Case *test, const Artefacts *made, StepResult *result,
                         Error *error) {
    Message request = {0};
    json_t *packed = artefacts_pack(made, &request.blob);
    request.head = json_pack("{sI so}", "detour", (json_int_t)number, "made", packed);
    return translate(backend, request, stage, wanted, test, result, error);
}

static bool execute(Backend *backend, const Execution *execution, StepResult *result,
                    Error *error) {
    const Case *test = execution->test;
    *result = (StepResult){.component = device_component(&backend->route.device)};
    Message request = {
        .envelope = {.request = REQUEST_EXECUTE,
                     .lane_steps = execution->lane_steps,
                     .attach = execution->attach},
        .head = json_object(),
        .text = language_is_source(backend->executor->takes) ? text_copy(execution->source) : NULL,
    };
    Message reply;
    if (!call(backend, &request, test, &reply, result, error)) {
        return false;
    }
    const Envelope *envelope = &reply.envelope;
    result->component = envelope->component.own ? envelope->component : result->component;
    if (envelope->runner.own && !result->component.own) {
        components_add(&result->others, &envelope->runner);
    }
    result->fault = envelope->fault[0] ? text_format("%.*s", FAULT_SIZE, envelope->fault) : NULL;
    artefacts_unpack(reply.head, &reply.blob, &result->attachments, &(Error){0});
    if (result->verdict == VERDICT_AGREE) {
        result->buffers = buffers_copy(&test->buffers);
        size_t offset = 0;
        FOR_EACH (buffer, &result->buffers) {
            size_t size = MIN(buffer->data.count, reply.blob.count - offset);
            buffer->data.count = 0;
            VEC_APPEND(&buffer->data, reply.blob.items + offset, size);
            offset += size;
        }
    }
    message_free(&reply);
    return true;
}

// Leaves GpuTurn.alone set where the step must run again.
static bool take_turn(Backend *backend, GpuTurn *turn, const Execution *execution,
                      StepResult *result, Error *error) {
    gpu_turn_begin(turn);
    bool ran = execute(backend, execution, result, error);
    backend->lost_last = ran && result->loss != LOSS_NONE;
    gpu_turn_end(turn, backend->lost_last);
    if (backend->lost_last) { // after gpu_turn_end, since closing a device is slow
        backend_drop_worker(backend);
    }
    return ran;
}

static void report_loss(const Backend *backend, const Execution *execution) {
    const GpuWatcher *watcher = &backend->options.gpu;
    if (backend->lost_last && watcher->lost) {
        watcher->lost(watcher->context, &backend->route, execution);
    }
}

// On entry, `result` is what the step gave while other steps ran too.
static bool execute_again_alone(Backend *backend, GpuTurn *turn, const Execution *execution,
                                StepResult *result, Error *error) {
    const GpuTurn overlapped = *turn;
    bool was_lost = backend->lost_last;
    StepResult again;
    bool ran = take_turn(backend, turn, execution, &again, error);
    if (!ran && was_lost && !gpu_turn_saw_cause(&overlapped)) {
        result->loss = LOSS_UNCONFIRMED;
        return true;
    }
    step_result_free(result);
    *result = again;
    if (!was_lost) {
        report_loss(backend, execution);
    } else if (backend->lost_last) {
        result->loss = LOSS_REPEATED;
    }
    return ran;
}

bool backend_execute(Backend *backend, const Execution *execution, StepResult *result,
                     Error *error) {
    if (!backend->route.device.hardware) {
        return execute(backend, execution, result, error);
    }
    GpuTurn turn = {.device = &backend->route.device};
    if (backend->lost_last) { // this is likely to be the same case, or one much like it
        gpu_turn_ask_alone(&turn);
    }
    bool ran = take_turn(backend, &turn, execution, result, error);
    report_loss(backend, execution);
    return turn.alone ? execute_again_alone(backend, &turn, execution, result, error) : ran;
}
