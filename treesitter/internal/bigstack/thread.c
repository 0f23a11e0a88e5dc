//go:build cgo && unix

#include <pthread.h>

#include "_cgo_export.h"

static void *start(void *handle) {
	bigstackWork((uintptr_t)handle);
	return NULL;
}

void bigstack_run(size_t size, uintptr_t handle) {
	pthread_attr_t attributes;
	pthread_t thread;
	if (pthread_attr_init(&attributes) != 0) {
		return;
	}
	if (pthread_attr_setstacksize(&attributes, size) == 0 && pthread_create(&thread, &attributes, start, (void *)handle) == 0) {
		pthread_join(thread, NULL);
	}
	pthread_attr_destroy(&attributes);
}
