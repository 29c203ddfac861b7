#include "backends/channel.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>

// A worker whose memory was corrupted may send anything.
static const size_t MESSAGE_LIMIT = (size_t)1 << 32;

typedef struct {
    Envelope envelope;
    size_t head_size; // both texts count their NUL, and are 0 where absent
    size_t text_size;
    size_t blob_size;
} Header;

void message_free(Message *message) {
    json_decref(message->head);
    VEC_FREE(&message->blob);
    free(message->text);
    *message = (Message){0};
}

static bool may_retry(const Channel *channel, ssize_t moved, short events) {
    if (moved < 0 && errno == EAGAIN) {
        return channel->wait(channel->context, events);
    }
    return moved < 0 && errno == EINTR;
}

static bool send_bytes(const Channel *channel, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(channel->socket, (const char *)data + done, size - done, MSG_NOSIGNAL);
        if (sent > 0) {
            done += (size_t)sent;
        } else if (!may_retry(channel, sent, POLLOUT)) {
            return false;
        }
    }
    return true;
}

static bool receive_bytes(const Channel *channel, void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got = recv(channel->socket, (char *)data + done, size - done, 0);
        if (got > 0) {
            done += (size_t)got;
        } else if (!may_retry(channel, got, POLLIN)) {
            return false;
        }
    }
    return true;
}

bool channel_send(const Channel *channel, const Message *message) {
    char *head = message->head ? json_dumps(message->head, JSON_COMPACT) : NULL;
    Header header = {
        .envelope = message->envelope,
        .head_size = head ? strlen(head) + 1 : 0,
        .text_size = message->text ? strlen(message->text) + 1 : 0,
        .blob_size = message->blob.count,
    };
    bool ok = send_bytes(channel, &header, sizeof header) &&
              send_bytes(channel, head, header.head_size) &&
              send_bytes(channel, message->text, header.text_size) &&
              send_bytes(channel, message->blob.items, header.blob_size);
    free(head);
    return ok;
}

static bool receive_text(const Channel *channel, size_t size, char **text) {
    *text = size ? mem_zeroed(size + 1, 1) : NULL;
    return receive_bytes(channel, *text, size);
}

bool channel_receive(const Channel *channel, Message *message) {
    *message = (Message){0};
    Header header;
    if (!receive_bytes(channel, &header, sizeof header) ||
        (header.head_size | header.text_size | header.blob_size) >= MESSAGE_LIMIT) {
        return false;
    }
    message->envelope = header.envelope;
    VEC_RESERVE(&message->blob, header.blob_size);
    message->blob.count = header.blob_size;
    char *head = NULL;
    bool ok = receive_text(channel, header.head_size, &head) &&
              receive_text(channel, header.text_size, &message->text) &&
              receive_bytes(channel, message->blob.items, header.blob_size);
    if (ok && head) {
        message->head = json_loads(head, 0, NULL);
    }
    free(head);
    if (!ok) {
        message_free(message);
    }
    return ok;
}
