/* `hawser bench` with Bullet's soft-body ropes as the rival. They are copied from the same worlds.
 *
 * Bullet is given every advantage: only its particles touch, against cached distance fields; no
 * pairs of ropes enter its broad phase; and without colliders, each rope is solved by itself at the
 * origin, where float is most exact. */
extern "C" {
#include "cmd/bench_race.h"
}

#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>
#include <malloc.h>
#include <memory>
#include <vector>

namespace {

constexpr int SOLID_GROUP = 1, ROPE_GROUP = 2;

/* Bullet's soft bodies touch only convex shapes, so its ground is the top of a box. */
constexpr hw_vec3 GROUND_HALF_SIZES = {320, 1, 320};

btVector3 vector_of(hw_vec3 vector) {
    return {btScalar(vector.x), btScalar(vector.y), btScalar(vector.z)};
}

class bullet_world {
  public:
    explicit bullet_world(const hw_world *model) {
        hw_world_def settings = hw_world_default();
        hw_world_settings(model, &settings);
        substeps = settings.substeps;
        passes = int(settings.passes);
        period = btScalar(1 / (settings.tick_rate * substeps));
        world.getWorldInfo().m_gravity = vector_of(settings.gravity);
        world.setForceUpdateAllAabbs(false);
        for (hw_collider_id id = {}; hw_collider_next(model, &id);) add_collider(model, id);
        for (hw_rope_id id = {}; hw_rope_next(model, &id);) add_rope(model, id);
    }

    void step() {
        for (uint32_t i = 0; i < substeps && !solids.empty(); i++) world.stepSimulation(period, 0);
        if (!solids.empty()) return;
        for (const auto &rope : ropes) {
            for (uint32_t i = 0; i < substeps; i++) {
                rope->predictMotion(period);
                rope->solveConstraints();
                rope->integrateMotion();
            }
        }
    }

    double stretch() const {
        double worst = 0;
        for (const auto &rope : ropes) {
            double length = 0, rest_length = 0;
            for (int i = 0; i < rope->m_links.size(); i++) {
                const btSoftBody::Link &link = rope->m_links[i];
                length += link.m_n[0]->m_x.distance(link.m_n[1]->m_x);
                rest_length += link.m_rl;
            }
            worst = std::isnan(length) ? INFINITY : std::max(worst, length / rest_length - 1);
        }
        return worst;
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
        hw_rope_describe(model, id, &info);
        std::vector<hw_vec3> start(info.links + 1);
        hw_rope_points(model, id, start.data(), info.links + 1);
        hw_vec3 origin = solids.empty() ? start[0] : hw_vec3{};
        std::vector<btVector3> points;
        points.reserve(start.size());
        for (hw_vec3 point : start)
            points.push_back(
                vector_of({point.x - origin.x, point.y - origin.y, point.z - origin.z}));

        std::vector<btScalar> masses(start.size(),
                                     btScalar(info.linear_density * info.rest_length / info.links));
        masses.front() = info.start_kind == HW_END_PIN ? 0 : masses.front() / 2;
        masses.back() = info.end_kind == HW_END_PIN ? 0 : masses.back() / 2;
        if (info.start_kind == HW_END_PIN && info.end_kind == HW_END_FREE)
            masses.back() += BENCH_LOAD;
        ropes.push_back(std::make_unique<btSoftBody>(&world.getWorldInfo(), int(points.size()),
                                                     points.data(), masses.data()));
        btSoftBody *rope = ropes.back().get();
        for (int i = 0; i < int(info.links); i++) rope->appendLink(i, i + 1);
        rope->getCollisionShape()->setMargin(btScalar(info.radius));
        rope->m_cfg.piterations = passes;
        rope->m_cfg.kDF = 1; /* it multiplies the two sides' friction */
        rope->setActivationState(DISABLE_DEACTIVATION);
        if (!solids.empty()) world.addSoftBody(rope, ROPE_GROUP, SOLID_GROUP);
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
    uint32_t substeps;
    int passes;
};

size_t bytes_in_use() {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* What an empty world takes is not counted. */
size_t close_world(void *copy) {
    size_t before = bytes_in_use();
    delete static_cast<bullet_world *>(copy);
    size_t after = bytes_in_use();
    btSoftBodyRigidBodyCollisionConfiguration pools;
    return before - after - std::min(bytes_in_use() - after, before - after);
}

} // namespace

int main(int argc, char **argv) {
    const bench_rival bullet = {
        "bullet",
        [](const hw_world *model) -> void * { return new bullet_world(model); },
        [](void *copy) { static_cast<bullet_world *>(copy)->step(); },
        [](const void *copy) { return static_cast<const bullet_world *>(copy)->stretch(); },
        close_world,
    };
    return bench_main(argc, argv, &bullet);
}
