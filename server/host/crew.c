#include "host/crew.h"

#include "base/error.h"
#include "host/system.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct job_list {
    hw_job *first, *last;
    uint32_t count;
} job_list;

typedef struct worker {
    hw_crew *crew;
    pthread_t thread;
    hw_time began; /* its job; 0 while it has none */
} worker;

struct hw_crew {
    hw_crew_def def;
    job_list handed_in;
    uint32_t jobs_out, worker_count;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t has_call, has_done;
    job_list queue, done;
    uint32_t idle;  /* workers without a job */
    uint32_t calls; /* of those, how many are to start */
    bool is_closing;
    worker workers[];
};

static void append(job_list *list, job_list more) {
    if (more.count == 0) return;
    *(list->count > 0 ? &list->last->next : &list->first) = more.first;
    list->last = more.last;
    list->count += more.count;
}

static void push(job_list *list, hw_job *job) {
    job->next = NULL;
    append(list, (job_list){job, job, 1});
}

static hw_job *pop(job_list *list) {
    if (list->count == 0) return NULL;
    hw_job *job = list->first;
    list->first = job->next;
    list->count--;
    return job;
}

static uint32_t count_at_work(const hw_crew *crew) {
    return crew->worker_count - crew->idle + crew->calls;
}

/* Those that will soon take from the queue. */
static uint32_t count_available(const hw_crew *crew) {
    hw_time now = crew->def.now(crew->def.user);
    uint32_t count = count_at_work(crew);
    for (uint32_t index = 0; index < crew->worker_count; index++) {
        hw_time began = crew->workers[index].began;
        count -= began != 0 && now - began >= HW_CREW_PATIENCE;
    }
    return count;
}

/* Threads beyond the cores wait for one in mid-job, and so look held up. If none stood down while
 * the queue lasted, each would bring another, and all would wait ever longer. */
static bool is_overstaffed(const hw_crew *crew) {
    return count_at_work(crew) > crew->def.threads && count_available(crew) > crew->def.threads;
}

/* Called with the lock held, which it lets go of around each job. */
static void empty_queue(worker *self) {
    hw_crew *crew = self->crew;
    hw_time used = hw_thread_time();
    for (hw_job *job; !is_overstaffed(crew) && (job = pop(&crew->queue));) {
        self->began = crew->def.now(crew->def.user);
        pthread_mutex_unlock(&crew->lock);
        job->run(job);
        job->processor_time = hw_thread_time() - used;
        used += job->processor_time;
        pthread_mutex_lock(&crew->lock);
        self->began = 0;
        push(&crew->done, job);
        if (job->can_wait && crew->queue.count > 0 && !is_overstaffed(crew)) continue;
        pthread_mutex_unlock(&crew->lock);
        pthread_cond_signal(&crew->has_done);
        crew->def.wake(crew->def.user);
        pthread_mutex_lock(&crew->lock);
    }
}

static void *work(void *user) {
    worker *self = user;
    hw_crew *crew = self->crew;
    id_t id = (id_t)gettid(); /* on Linux, each thread has a priority of its own */
    if (crew->def.niceness != 0)
        (void)setpriority(PRIO_PROCESS, id, getpriority(PRIO_PROCESS, id) + crew->def.niceness);
    pthread_mutex_lock(&crew->lock);
    while (!crew->is_closing) {
        if (crew->calls == 0) {
            pthread_cond_wait(&crew->has_call, &crew->lock);
            continue;
        }
        crew->calls--;
        crew->idle--;
        empty_queue(self);
        crew->idle++;
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static hw_status hire(hw_crew *crew, hw_error *error) {
    worker *hired = &crew->workers[crew->worker_count];
    hired->crew = crew;
    HW_TRY(hw_thread_start(&hired->thread, work, hired, error));
    crew->worker_count++;
    crew->idle++;
    return HW_OK;
}

hw_status hw_crew_create(const hw_crew_def *def, hw_crew **crew, hw_error *error) {
    hw_crew *made = calloc(1, sizeof *made + def->most_threads * sizeof(worker));
    if (!made) return hw_fail_memory(error);
    made->def = *def;
    pthread_mutex_init(&made->lock, NULL);
    hw_condition_init(&made->has_call);
    hw_condition_init(&made->has_done);
    hw_status status = hire(made, error); /* so that every job runs, whatever fails later */
    if (status == HW_OK)
        *crew = made;
    else
        hw_crew_destroy(made);
    return status;
}

void hw_crew_destroy(hw_crew *crew) {
    if (!crew) return;
    pthread_mutex_lock(&crew->lock);
    crew->is_closing = true;
    pthread_cond_broadcast(&crew->has_call);
    pthread_mutex_unlock(&crew->lock);
    for (uint32_t index = 0; index < crew->worker_count; index++)
        pthread_join(crew->workers[index].thread, NULL);
    pthread_cond_destroy(&crew->has_done);
    pthread_cond_destroy(&crew->has_call);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

void hw_crew_hand_in(hw_crew *crew, hw_job *job) {
    push(&crew->handed_in, job);
    crew->jobs_out++;
}

void hw_crew_tend(hw_crew *crew) {
    if (crew->jobs_out == 0) return;
    uint32_t called = 0;
    pthread_mutex_lock(&crew->lock);
    append(&crew->queue, crew->handed_in);
    crew->handed_in = (job_list){0};
    for (uint32_t available = count_available(crew);
         available + called < crew->def.threads && crew->calls < crew->queue.count; called++) {
        if (crew->idle == crew->calls &&
            (crew->worker_count == crew->def.most_threads || hire(crew, NULL) != HW_OK))
            break;
        crew->calls++;
    }
    pthread_mutex_unlock(&crew->lock);
    while (called-- > 0) pthread_cond_signal(&crew->has_call);
}

void hw_crew_collect(hw_crew *crew) {
    if (crew->jobs_out == 0) return;
    pthread_mutex_lock(&crew->lock);
    job_list done = crew->done;
    crew->done = (job_list){0};
    pthread_mutex_unlock(&crew->lock);
    crew->jobs_out -= done.count;
    for (hw_job *job; (job = pop(&done));) job->done(job);
}

void hw_crew_finish(hw_crew *crew) {
    while (crew->jobs_out > 0) {
        hw_crew_tend(crew);
        pthread_mutex_lock(&crew->lock);
        if (crew->done.count == 0)
            (void)hw_condition_wait_until(&crew->has_done, &crew->lock,
                                          hw_monotonic_now() + HW_CREW_PATIENCE);
        pthread_mutex_unlock(&crew->lock);
        hw_crew_collect(crew);
    }
}

uint32_t hw_crew_jobs_out(const hw_crew *crew) {
    return crew->jobs_out;
}
