/* The "drape" workload beside Bullet's soft-body ropes, which are built from the same world.
 *
 * Bullet gets a cheap setting: one step a tick, four iterations as in its own rope demos, particles
 * against its cached distance fields, and no pairs of ropes in its broad phase. The two take turns,
 * and each tick counts at its fastest. */
extern "C" {
#include "cmd/bench.h"
#include "cmd/drape.h"
}

#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>
#include <numeric>
#include <vector>

namespace {

constexpr uint32_t ROPES = 1000;
constexpr int REPEATS = 2, ITERATIONS = 4, SOLID_GROUP = 1, ROPE_GROUP = 2;

/* Bullet's soft bodies touch only convex shapes, so its ground is the top of a box. */
constexpr hw_vec3 GROUND_HALF_SIZES = {128, 1, 128};

btVector3 vector_of(hw_vec3 vector) {
    return {btScalar(vector.x), btScalar(vector.y), btScalar(vector.z)};
}

class bullet_drape {
  public:
    explicit bullet_drape(const hw_world *model) {
        hw_world_def settings = hw_world_default();
        hw_world_settings(model, &settings);
        period = btScalar(1 / settings.tick_rate);
        world.getWorldInfo().m_gravity = vector_of(settings.gravity);
        world.setForceUpdateAllAabbs(false);
        for (hw_collider_id id = {}; hw_collider_next(model, &id);) add_collider(model, id);
        for (hw_rope_id id = {}; hw_rope_next(model, &id);) add_rope(model, id);
    }

    void step() {
        world.stepSimulation(period, 0);
    }

    std::vector<hw_vec3> points() const {
        std::vector<hw_vec3> all;
        for (const auto &rope : ropes) {
            for (int i = 0; i < rope->m_nodes.size(); i++) {
                const btVector3 &point = rope->m_nodes[i].m_x;
                all.push_back({point.x(), point.y(), point.z()});
            }
        }
        return all;
    }

  private:
    /* Equal colliders share a shape, and so its distance field. */
    btCollisionShape *shape_for(const hw_shape &shape) {
        std::unique_ptr<btCollisionShape> &kept = shapes[shape.kind];
        if (kept) return kept.get();
        if (shape.kind == HW_SHAPE_SPHERE) {
            kept = std::make_unique<btSphereShape>(btScalar(shape.radius));
        } else if (shape.kind == HW_SHAPE_BOX) {
            kept = std::make_unique<btBoxShape>(vector_of(shape.size) / 2);
        } else {
            kept = std::make_unique<btBoxShape>(vector_of(GROUND_HALF_SIZES));
        }
        return kept.get();
    }

    void add_collider(const hw_world *model, hw_collider_id id) {
        hw_collider_info info;
        hw_collider_describe(model, id, &info);
        if (info.shape.kind == HW_SHAPE_PLANE) info.position.y -= GROUND_HALF_SIZES.y;
        btQuaternion rotation(btScalar(info.rotation.x), btScalar(info.rotation.y),
                              btScalar(info.rotation.z), btScalar(info.rotation.w));
        auto solid = std::make_unique<btCollisionObject>();
        solid->setCollisionShape(shape_for(info.shape));
        solid->setWorldTransform(btTransform(rotation, vector_of(info.position)));
        solid->setFriction(btScalar(info.friction));
        solid->setActivationState(ISLAND_SLEEPING);
        world.addCollisionObject(solid.get(), SOLID_GROUP, ROPE_GROUP);
        solids.push_back(std::move(solid));
    }

    void add_rope(const hw_world *model, hw_rope_id id) {
        hw_rope_info info;
        hw_vec3 start[DRAPE_PARTICLES];
        hw_rope_describe(model, id, &info);
        hw_rope_points(model, id, start, DRAPE_PARTICLES);
        btSoftBody *rope =
            btSoftBodyHelpers::CreateRope(world.getWorldInfo(), vector_of(start[0]),
                                          vector_of(start[DRAPE_LINKS]), DRAPE_LINKS - 1, 0);
        ropes.emplace_back(rope);
        rope->setTotalMass(btScalar(info.linear_density * info.rest_length));
        rope->getCollisionShape()->setMargin(btScalar(info.radius));
        rope->m_cfg.piterations = ITERATIONS;
        rope->m_cfg.kDF = 1; /* it multiplies the two sides' friction */
        rope->setActivationState(DISABLE_DEACTIVATION);
        world.addSoftBody(rope, ROPE_GROUP, SOLID_GROUP);
    }

    /* The world comes after all that it points to, so that it is destroyed first. */
    std::unique_ptr<btCollisionShape> shapes[HW_SHAPE_BOX + 1];
    std::vector<std::unique_ptr<btCollisionObject>> solids;
    std::vector<std::unique_ptr<btSoftBody>> ropes;
    btSoftBodyRigidBodyCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btSoftRigidDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
    btScalar period;
};

std::vector<hw_vec3> points_of(const hw_world *world) {
    std::vector<hw_vec3> all(size_t{ROPES} * DRAPE_PARTICLES);
    hw_vec3 *next = all.data();
    for (hw_rope_id id = {}; hw_rope_next(world, &id);)
        next += hw_rope_points(world, id, next, DRAPE_PARTICLES);
    return all;
}

struct contender {
    std::vector<double> tick_seconds = std::vector<double>(DRAPE_TICKS, INFINITY);
    std::vector<hw_vec3> last_points;

    template <typename function> void time_tick(int tick, function step) {
        double start = bench_seconds();
        step();
        tick_seconds[tick] = std::min(tick_seconds[tick], bench_seconds() - start);
    }

    double nanoseconds() const {
        double seconds = std::accumulate(tick_seconds.begin(), tick_seconds.end(), 0.0);
        return 1e9 * seconds / DRAPE_TICKS / ROPES / DRAPE_PARTICLES;
    }

    /* Shows that both did the work: ropes that fell through would end far lower. */
    double mean_height() const {
        double sum = 0;
        for (const hw_vec3 &point : last_points) sum += point.y;
        return sum / double(last_points.size());
    }
};

bool race_once(contender &hawser, contender &bullet) {
    hw_world_def def = hw_world_default();
    def.sleep = false;
    hw_world *world = nullptr;
    hw_error error;
    if (drape_create_world(&def, ROPES, &world, &error) != HW_OK) {
        std::fprintf(stderr, "bench-bullet: %s\n", error.message);
        return false;
    }
    bullet_drape rival(world);
    for (int tick = 0; tick < DRAPE_TICKS; tick++) {
        hawser.time_tick(tick, [&] { hw_world_step(world); });
        bullet.time_tick(tick, [&] { rival.step(); });
    }
    hawser.last_points = points_of(world);
    bullet.last_points = rival.points();
    hw_world_destroy(world);
    return true;
}

} // namespace

int main() {
    contender hawser, bullet;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        if (!race_once(hawser, bullet)) return 2;
    }
    const char *time = "ns per particle per tick", *height = "m, the mean at the end";
    const bench_result results[] = {
        {"drape.hawser.time", hawser.nanoseconds(), time, BENCH_NO_GOAL, 0},
        {"drape.bullet.time", bullet.nanoseconds(), time, BENCH_NO_GOAL, 0},
        {"drape.hawser.height", hawser.mean_height(), height, BENCH_NO_GOAL, 0},
        {"drape.bullet.height", bullet.mean_height(), height, BENCH_NO_GOAL, 0},
        {"drape.hawser.speed", bullet.nanoseconds() / hawser.nanoseconds(), "times Bullet",
         BENCH_AT_LEAST, 5},
    };
    bench_run run = {};
    for (const bench_result &result : results) bench_report(&run, result);
    return 0;
}
