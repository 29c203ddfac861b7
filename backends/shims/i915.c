// A preloaded library that stands in for Intel's i915 kernel driver, just far enough for ANV to
// open a device and compile for it. It runs nothing. Mesa has such a shim, but distributions do not
// package it. WAVEFUZZ_INTEL_PCI_ID names the chip.
//
// The device's file is one sparse memfd, in which each buffer has a range of its own. ANV is shown
// no other device, so every DRM request of the process is answered here.

#include <errno.h>
#include <fcntl.h>
#include <i915_drm.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xf86drm.h>

enum {
    VENDOR_INTEL = 0x8086,
    BUFFER_SHIFT = 32, // a buffer's handle, shifted by this, is its offset in the file
    SUBSLICES = 4,
    UNITS_IN_SUBSLICE = 8,
};

static const uint64_t MEMORY_SIZE = 4ULL << 30;

static char node[32];
static uint32_t last_handle;

static uint16_t pci_id(void) {
    const char *id = getenv("WAVEFUZZ_INTEL_PCI_ID");
    return id ? (uint16_t)strtoul(id, NULL, 16) : 0;
}

// Not in a constructor: a program may close the descriptors that it starts with.
static void make_node(void) {
    int file = memfd_create("i915", MFD_CLOEXEC);
    if (file >= 0 && ftruncate(file, INT64_MAX) == 0) {
        snprintf(node, sizeof node, "/proc/self/fd/%d", file);
    }
}

int drmGetDevice2(int fd, uint32_t flags, drmDevicePtr *device) {
    (void)fd;
    (void)flags;
    static char *nodes[DRM_NODE_MAX] = {[DRM_NODE_PRIMARY] = node, [DRM_NODE_RENDER] = node};
    static drmPciBusInfo bus = {.dev = 2};
    static drmPciDeviceInfo chip = {.vendor_id = VENDOR_INTEL};
    static drmDevice only = {
        .nodes = nodes,
        .available_nodes = 1 << DRM_NODE_RENDER,
        .bustype = DRM_BUS_PCI,
        .businfo.pci = &bus,
        .deviceinfo.pci = &chip,
    };
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_node);
    chip.device_id = pci_id();
    *device = &only;
    return 0;
}

int drmGetDevices2(uint32_t flags, drmDevicePtr devices[], int max_devices) {
    if (devices && max_devices > 0) {
        drmGetDevice2(-1, flags, devices);
    }
    return 1;
}

void drmFreeDevice(drmDevicePtr *device) {
    (void)device;
}

void drmFreeDevices(drmDevicePtr devices[], int count) {
    (void)devices;
    (void)count;
}

// The caller asks twice: for the length, and then with room for the text.
static void give_text(char *room, __kernel_size_t *length, const char *text) {
    if (room) {
        strncpy(room, text, *length);
    }
    *length = strlen(text);
}

static int parameter(int name) {
    switch (name) {
    case I915_PARAM_CHIPSET_ID:
        return pci_id();
    case I915_PARAM_REVISION:
        return 0;
    case I915_PARAM_CS_TIMESTAMP_FREQUENCY:
        return 19200000;
    case I915_PARAM_MMAP_GTT_VERSION:
        return 4; // has GEM_MMAP_OFFSET
    default:
        return 1; // the rest ask whether the kernel has something
    }
}

static void give_answer(struct drm_i915_query_item *item, const void *answer, size_t size) {
    if (item->length >= (int32_t)size) {
        memcpy((void *)(uintptr_t)item->data_ptr, answer, size);
    }
    item->length = (int32_t)size;
}

// One slice. The masks follow the head: a byte of slices, one of subslices, and one of execution
// units for each subslice.
static void give_topology(struct drm_i915_query_item *item) {
    struct drm_i915_query_topology_info head = {
        .max_slices = 1,
        .max_subslices = SUBSLICES,
        .max_eus_per_subslice = UNITS_IN_SUBSLICE,
        .subslice_offset = 1,
        .subslice_stride = 1,
        .eu_offset = 2,
        .eu_stride = 1,
    };
    uint8_t answer[sizeof head + 2 + SUBSLICES];
    memset(answer, (1 << UNITS_IN_SUBSLICE) - 1, sizeof answer);
    memcpy(answer, &head, sizeof head);
    answer[sizeof head] = 1;
    answer[sizeof head + 1] = (1 << SUBSLICES) - 1;
    give_answer(item, answer, sizeof answer);
}

static void give_engines(struct drm_i915_query_item *item) {
    struct drm_i915_query_engine_info head = {.num_engines = 1};
    struct drm_i915_engine_info engine = {.engine.engine_class = I915_ENGINE_CLASS_RENDER};
    uint8_t answer[sizeof head + sizeof engine];
    memcpy(answer, &head, sizeof head);
    memcpy(answer + sizeof head, &engine, sizeof engine);
    give_answer(item, answer, sizeof answer);
}

// A discrete chip needs memory of its own, and any other must have none. Their ids tell them apart.
static void give_memory(struct drm_i915_query_item *item) {
    bool discrete = pci_id() >> 8 == 0x56 || pci_id() >> 8 == 0xe2;
    struct drm_i915_query_memory_regions head = {.num_regions = 1 + discrete};
    struct drm_i915_memory_region_info regions[2] = {
        {.region.memory_class = I915_MEMORY_CLASS_SYSTEM},
        {.region.memory_class = I915_MEMORY_CLASS_DEVICE},
    };
    regions[0].probed_size = regions[0].unallocated_size = MEMORY_SIZE;
    regions[1].probed_size = regions[1].unallocated_size = MEMORY_SIZE;
    uint8_t answer[sizeof head + sizeof regions];
    memcpy(answer, &head, sizeof head);
    memcpy(answer + sizeof head, regions, sizeof regions);
    give_answer(item, answer, sizeof head + head.num_regions * sizeof regions[0]);
}

static void answer_queries(const struct drm_i915_query *query) {
    struct drm_i915_query_item *items = (void *)(uintptr_t)query->items_ptr;
    for (struct drm_i915_query_item *item = items; item < items + query->num_items; item++) {
        switch (item->query_id) {
        case DRM_I915_QUERY_TOPOLOGY_INFO:
        case DRM_I915_QUERY_GEOMETRY_SUBSLICES:
            give_topology(item);
            break;
        case DRM_I915_QUERY_ENGINE_INFO:
            give_engines(item);
            break;
        case DRM_I915_QUERY_MEMORY_REGIONS:
            give_memory(item);
            break;
        default:
            item->length = -EINVAL;
        }
    }
}

static uint32_t new_handle(void) {
    return __atomic_add_fetch(&last_handle, 1, __ATOMIC_RELAXED);
}

// A request's size grows with the kernel, so only its number identifies it. Any that is not named
// here succeeds and does nothing.
static void answer(int fd, unsigned long request, void *argument) {
    switch (_IOC_NR(request)) {
    case _IOC_NR(DRM_IOCTL_VERSION): {
        struct drm_version *version = argument;
        give_text(version->name, &version->name_len, "i915");
        give_text(version->date, &version->date_len, "0");
        give_text(version->desc, &version->desc_len, "wavefuzz");
        break;
    }
    case _IOC_NR(DRM_IOCTL_GET_CAP):
        ((struct drm_get_cap *)argument)->value = 1;
        break;
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_CREATE):
        ((struct drm_syncobj_create *)argument)->handle = new_handle();
        break;
    case _IOC_NR(DRM_IOCTL_GEM_CLOSE):
        fallocate(fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                  (off_t)((struct drm_gem_close *)argument)->handle << BUFFER_SHIFT,
                  (off_t)1 << BUFFER_SHIFT);
        break;
    case _IOC_NR(DRM_IOCTL_I915_GETPARAM):
        *((drm_i915_getparam_t *)argument)->value =
            parameter(((drm_i915_getparam_t *)argument)->param);
        break;
    case _IOC_NR(DRM_IOCTL_I915_QUERY):
        answer_queries(argument);
        break;
    case _IOC_NR(DRM_IOCTL_I915_GEM_CREATE):
    case _IOC_NR(DRM_IOCTL_I915_GEM_CREATE_EXT): // which begins alike
        ((struct drm_i915_gem_create *)argument)->handle = new_handle();
        break;
    case _IOC_NR(DRM_IOCTL_I915_GEM_USERPTR):
        ((struct drm_i915_gem_userptr *)argument)->handle = new_handle();
        break;
    case _IOC_NR(DRM_IOCTL_I915_GEM_MMAP_OFFSET): {
        struct drm_i915_gem_mmap_offset *map = argument;
        map->offset = (uint64_t)map->handle << BUFFER_SHIFT;
        break;
    }
    case _IOC_NR(DRM_IOCTL_I915_GEM_CONTEXT_CREATE):
        ((struct drm_i915_gem_context_create *)argument)->ctx_id = new_handle();
        break;
    case _IOC_NR(DRM_IOCTL_I915_GEM_VM_CREATE):
        ((struct drm_i915_gem_vm_control *)argument)->vm_id = new_handle();
        break;
    case _IOC_NR(DRM_IOCTL_I915_GEM_CONTEXT_GETPARAM): {
        struct drm_i915_gem_context_param *asked = argument;
        asked->value = asked->param == I915_CONTEXT_PARAM_GTT_SIZE ? 1ULL << 48 : 0;
        break;
    }
    default:
        break;
    }
}

int ioctl(int fd, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (_IOC_TYPE(request) == DRM_IOCTL_BASE) {
        answer(fd, request, argument);
        return 0;
    }
    return (int)syscall(SYS_ioctl, fd, request, argument);
}
