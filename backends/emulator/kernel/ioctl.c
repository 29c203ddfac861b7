// The kernel driver's part, as a library that is preloaded ahead of Mesa's amdgpu drm-shim. The
// shim answers every request; this watches those that map memory or submit work, and runs the work.
#include "backends/emulator/chip.h"

#include <amdgpu_drm.h>
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#define EXPORTED __attribute__((visibility("default")))

enum {
    PAGE_SIZE = 4096,
    FAMILY_GFX11 = 145,
    FAMILY_GFX12 = 152,
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static EmulatorLink unattached;
static Chip chip = {.link = &unattached};

EXPORTED EmulatorAttach wavefuzz_emulator_attach;

void wavefuzz_emulator_attach(EmulatorLink *link) {
    chip.link = link ? link : &unattached;
}

static int ask_shim(int descriptor, unsigned long request, void *argument) {
    static int (*_Atomic next)(int, unsigned long, ...);
    if (!next) {
        next = dlsym(RTLD_NEXT, "ioctl");
    }
    return next(descriptor, request, argument);
}

// The kernel's interface passes pointers as integers.
static void *pointer(uint64_t value) {
    return (void *)(uintptr_t)value;
}

static void unmap_range(uint64_t address, uint64_t size) {
    size_t kept = 0;
    FOR_EACH (mapping, &chip.mappings) {
        if (mapping->address < address + size && address < mapping->address + mapping->size) {
            munmap(mapping->bytes, mapping->size);
        } else {
            chip.mappings.items[kept++] = *mapping;
        }
    }
    chip.mappings.count = kept;
}

static int change_mapping(int descriptor, const struct drm_amdgpu_gem_va *change) {
    Mapping mapping = {gpu_address(change->va_address), change->map_size, NULL};
    unmap_range(mapping.address, mapping.size);
    bool maps = change->operation == AMDGPU_VA_OP_MAP || change->operation == AMDGPU_VA_OP_REPLACE;
    if (!maps || !change->handle) {
        return 0;
    }
    union drm_amdgpu_gem_mmap place = {.in.handle = change->handle};
    if (ask_shim(descriptor, DRM_IOCTL_AMDGPU_GEM_MMAP, &place) != 0) {
        return -1;
    }
    mapping.bytes = mmap(NULL, mapping.size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor,
                         (off_t)(place.out.addr_ptr + change->offset_in_bo));
    if (mapping.bytes == MAP_FAILED) {
        return -1;
    }
    VEC_PUSH(&chip.mappings, mapping);
    return 0;
}

static bool learn_generation(int descriptor) {
    static const uint32_t FAMILIES[GENERATION_COUNT] = {AMDGPU_FAMILY_AI, AMDGPU_FAMILY_NV,
                                                        FAMILY_GFX11, FAMILY_GFX12};
    union {
        struct drm_amdgpu_info_device device;
        char room[2048]; // the shim writes its own structure, which may be longer than this one
    } answer = {0};
    struct drm_amdgpu_info query = {
        .return_pointer = (uintptr_t)&answer,
        .return_size = sizeof answer.device,
        .query = AMDGPU_INFO_DEV_INFO,
    };
    ask_shim(descriptor, DRM_IOCTL_AMDGPU_INFO, &query);
    for (Generation generation = 0; generation < GENERATION_COUNT; generation++) {
        if (FAMILIES[generation] == answer.device.family) {
            chip.generation = generation;
            return true;
        }
    }
    ChipFault *fault = &chip.link->fault;
    *fault = (ChipFault){.kind = FAULT_UNSUPPORTED, .key = "the chip"};
    snprintf(fault->message, sizeof fault->message, "the emulator lacks chips of family %u",
             answer.device.family);
    return false;
}

static bool run_chunks(const struct drm_amdgpu_cs_in *submission) {
    const uint64_t *chunks = pointer(submission->chunks);
    for (uint32_t i = 0; i < submission->num_chunks; i++) {
        const struct drm_amdgpu_cs_chunk *chunk = pointer(chunks[i]);
        const struct drm_amdgpu_cs_chunk_ib *buffer = pointer(chunk->chunk_data);
        if (chunk->chunk_id == AMDGPU_CHUNK_ID_IB &&
            !chip_submit(&chip, buffer->va_start, buffer->ib_bytes / 4)) {
            return false;
        }
    }
    return true;
}

static int submit(int descriptor, const union drm_amdgpu_cs *submission) {
    EmulatorLink *link = chip.link;
    if (link->emulating) {
        link->emulating(true);
    }
    bool finished = learn_generation(descriptor) && run_chunks(&submission->in);
    if (link->emulating) {
        link->emulating(false);
    }
    if (finished || link != &unattached) {
        return 0;
    }
    fprintf(stderr, "wavefuzz: the emulated chip stopped: %s\n", link->fault.message);
    link->fault.kind = FAULT_NONE;
    errno = ECANCELED; // as after a reset
    return -1;
}

EXPORTED int ioctl(int fd, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    // A request's size grows with the kernel's headers, so only its number identifies it.
    long number = _IOC_TYPE(request) == DRM_IOCTL_BASE ? (long)_IOC_NR(request) : 0;
    number -= DRM_COMMAND_BASE;
    if (number == DRM_AMDGPU_GEM_CREATE) { // as the kernel does; else the shim refuses to map it
        union drm_amdgpu_gem_create *create = argument;
        create->in.bo_size = (create->in.bo_size + PAGE_SIZE - 1) / PAGE_SIZE * PAGE_SIZE;
    } else if (number == DRM_AMDGPU_GEM_VA || number == DRM_AMDGPU_CS) {
        pthread_mutex_lock(&lock);
        int status = number == DRM_AMDGPU_CS ? submit(fd, argument) : change_mapping(fd, argument);
        pthread_mutex_unlock(&lock);
        if (status != 0) {
            return status;
        }
    }
    return ask_shim(fd, request, argument);
}
