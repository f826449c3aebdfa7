using Hawser.Embedded;
using static Hawser.Tests.Program;

namespace Hawser.Tests;

internal static class EmbeddedTests
{
    private const double Gravity = 9.81;

    private static RopeDef Hoist()
    {
        RopeDef def = RopeDef.Default();
        def.Length = 5;
        def.Start = End.NewPin(new Vec3(0, 10, 0));
        def.End = End.NewLoad(new Vec3(0, 5, 0), 100);
        return def;
    }

    private static void Step(World world, int ticks)
    {
        for (int tick = 0; tick < ticks; tick++)
        {
            world.Step();
        }
    }

    public static void APinBearsTheRopeAndItsLoads()
    {
        foreach (Numbers numbers in Enum.GetValues<Numbers>())
        {
            using World world = new(WorldDef.Default() with { Numbers = numbers });
            world.Check(world.RopeCreate(Hoist(), [], [new Load { Distance = 2, Mass = 20 }], out RopeId rope, "Tau ⚓"));
            Step(world, 60);
            world.Check(world.RopeDescribe(rope, out RopeInfo info));
            CheckNear(-info.StartForce.Y, (100 + 20 + 0.5) * Gravity, 1);
            Check(info.Name.ToString() == "Tau ⚓" && info.Name.Is("Tau ⚓") && !info.Name.Is("Tau"));
            Check(world.RopeFind("Tau ⚓", out RopeId found) && found == rope && !world.RopeFind("Tau", out _));
        }
    }

    public static void ASceneGivesTheCommandsHash()
    {
        const string path = "configs/scenes/terrain.yaml";
        using Scene scene = new(File.ReadAllText(path), path, file => File.ReadAllBytes($"configs/scenes/{file}"));
        using World world = new(scene);
        while (world.Tick() < 30)
        {
            Check(scene.ApplyScript(world, out _) == Status.Ok);
            world.Step();
        }
        Check(Server.Output("run", path, "--seconds", "0.5", "--json", "--summary").Contains($"\"{world.Hash():x16}\""));
    }

    public static void ARayMeetsAMeshAndAHeightField()
    {
        using World world = new();
        ColliderDef def = ColliderDef.Default() with { Shape = Shape.NewMesh() };
        world.Check(world.ColliderCreate(def, [new(0, 2, 0), new(1, 2, 0), new(0, 2, 1)], [0, 1, 2], out ColliderId mesh));
        def = def with { Shape = Shape.NewHeightField(10, 10), Columns = 2 };
        world.Check(world.ColliderCreate(def, [1, 1, 1, 1], out ColliderId field));

        Query ray = Query.Default() with { Origin = new(0.2, 5, 0.2), Direction = new(0, -1, 0) };
        Hit[] hits = new Hit[2];
        Check(world.QueryRay(ray, out Hit hit) == Status.Ok && hit.Collider == mesh);
        Check(world.QueryOverlap(ray, hits, out uint count) == Status.Ok && count == 2 && hits[1].Collider == field);
        CheckNear(hit.Distance, 3, 1e-6);
        CheckNear(hits[1].Distance, 4, 1e-6);
        Check(world.ColliderTriangles(field, 0, new Vec3[5]) == 1);
    }

    public static void ACutIsRolledBack()
    {
        using World world = new(), copy = new();
        world.Check(world.RopeCreate(Hoist(), out RopeId rope));
        world.Step();
        using Savepoint savepoint = new(world);
        byte[] checkpoint = new byte[world.Save([])];
        world.Save(checkpoint);
        copy.Check(copy.Restore(checkpoint));

        world.Check(world.RopeCut(rope, 2, out RopeId piece));
        world.Step();
        Check(world.Event(0).Type == WorldEventType.Cut && world.Hash() != copy.Hash());
        CheckNear(world.RopeLength(piece), 3, 0.01);
        world.Check(savepoint.Restore(world));
        Check(world.Hash() == copy.Hash());
    }

    public static void MistakesAreNamed()
    {
        World world = new();
        CheckThrows<HawserException>("tick_rate", () => new World(WorldDef.Default() with { TickRate = 0 }).Dispose());
        CheckThrows<HawserException>("length", () => world.Check(world.RopeCreate(Hoist() with { Length = -1 }, out _)));
        CheckThrows<HawserException>("level:1:1: rops", () => new Scene("rops: []", "level").Dispose());
        CheckThrows<HawserException>("dock.obj: not packed", () =>
            new Scene("colliders: [{mesh: dock.obj}]", null, _ => throw new IOException("not packed")).Dispose());
        CheckThrows<ArgumentException>("zero", () => world.RopeFind("a\0b", out _));
        CheckThrows<ArgumentOutOfRangeException>("index", () => world.Event(7));
        world.Dispose();
        CheckThrows<ObjectDisposedException>("", () => world.Step());
    }

    public static void ATubeLiesRoundItsRope()
    {
        using World world = new();
        world.Check(world.RopeCreate(Hoist(), out RopeId rope));
        RopeMesh mesh = new(Remote.TubeDef.Default() with { Radius = 0.05, Caps = false });
        Check(mesh.Update(world, rope) && !mesh.Update(world, rope));
        Check(mesh.Indices.Length == 50 * 2 * 8 * 6 && mesh.Indices.ToArray().Max() == mesh.Vertices.Length - 1);
        foreach (Remote.Vertex vertex in mesh.Vertices)
        {
            CheckNear(new Vec3(vertex.Position[0], 0, vertex.Position[2]).Length, 0.05, 1e-5);
            CheckNear(vertex.Uv[1], 10 - vertex.Position[1], 1e-4);
        }
        world.Check(world.RopeRemove(rope));
        Check(mesh.Update(world, rope) && mesh.Vertices.IsEmpty && mesh.Indices.IsEmpty);
    }

    public static void AFrameMakesNoGarbage()
    {
        using World world = new();
        world.Check(world.RopeCreate(Hoist(), out _, "hoist"));
        RopeMesh mesh = new(Remote.TubeDef.Default());
        CheckNoGarbage(() =>
        {
            Check(world.RopeFind("hoist", out RopeId rope));
            world.Check(world.PinMove(rope, Place.Start, new Vec3(0.01 * world.Tick(), 10, 0), 0));
            world.Check(world.RopeCreate(Hoist(), out RopeId other, "other"));
            world.Check(world.RopeRemove(other));
            world.Step();
            Check(world.Tick() == 1 || world.Event(0).Subject.Name.Is("other"));
            for (RopeId each = default; world.RopeNext(ref each);)
            {
                mesh.Update(world, each);
            }
        });
        CheckNear(mesh.Points[0].X, 0.69, 1e-4);
    }
}
