using System.Diagnostics;
using Hawser.Remote;
using static Hawser.Tests.Program;

namespace Hawser.Tests;

internal static class RemoteTests
{
    private static void PollUntil(Client client, Func<bool> isDone)
    {
        for (var clock = Stopwatch.StartNew(); !isDone(); client.Poll(0.01))
        {
            Check(clock.Elapsed.TotalSeconds < 60 && client.GetState() <= ClientState.Connected,
                $"it is done in time; {client.Reason()}");
        }
    }

    private static RopeId AwaitRope(Client client)
    {
        RopeId rope = default;
        PollUntil(client, () => client.RopeFind("line", out rope) && client.RopePoints(rope, []) == 21);
        return rope;
    }

    private static Result AwaitResult(Client client, ulong request)
    {
        Result result = default;
        PollUntil(client, () => client.NextResult(out result));
        Check(result.Request == request);
        return result;
    }

    public static void ADraggedPinIsDrawnWithNoGarbage()
    {
        using Server server = new();
        using Client client = Client.Connect(server.Address);
        RopeId rope = AwaitRope(client);
        RopeMesh mesh = new(TubeDef.Default());
        Vec3 target = new(0.3, 3, 0);
        void Frame()
        {
            client.Check(client.DragPin(new Pin { Rope = rope, Place = Place.Start }, target));
            Check(client.Poll(0.016) == ClientState.Connected && !client.NextResult(out _) && !client.NextEvent(out _));
            client.GetInfo(out ClientInfo info);
            Check(info.Live && client.RopeDescribe(rope, out RopeInfo about) && about.Name.Is("line"));
            mesh.Update(client, rope);
        }
        CheckNoGarbage(Frame);
        PollUntil(client, () =>
        {
            Frame();
            return (mesh.Points[0] - target).Length < 0.002;
        });
    }

    public static void AFollowerKeepsTheServersHashThroughACut()
    {
        using Server server = new();
        using Client client = Client.Connect(server.Address);
        using Embedded.World world = new();
        RopeId rope = AwaitRope(client);
        client.Check(client.Follow(true));
        PollUntil(client, () => client.Advance(world) && world.RopeCount() == 1);

        var command = Embedded.Command.Default(Embedded.CommandType.Cut);
        (command.As.Cut.Rope, command.As.Cut.Distance) = (rope, 0.5);
        byte[] bytes = new byte[command.Encode([])];
        command.Encode(bytes);
        client.Check(client.SendCommand(bytes, out ulong request));
        Check(AwaitResult(client, request).Status == Status.Ok);
        PollUntil(client, () => client.NextEvent(out WorldEvent cut) && cut.Type == Constants.EventCut);
        PollUntil(client, () =>
        {
            Check(client.Advance(world));
            return world.RopeCount() == 2;
        });
        CheckNear(world.RopeLength(rope), 0.5, 0.01);

        world.Check(world.RopeRemove(rope));
        PollUntil(client, () => !client.Advance(world));
        PollUntil(client, () => client.Advance(world) && world.RopeCount() == 2);
    }

    public static void AViewersTokenChangesNothingAndAFreshOneResumes()
    {
        TokenDef terms = TokenDef.Default() with { Role = Role.Viewer, ClientId = 7 };
        Server first = new();
        using Client client = Client.Connect(Tokens.Issue(terms, first.Address, []), ClientDef.Default() with { Resume = true });
        using (first)
        {
            Status status = client.Cut(AwaitRope(client), 1, out ulong request);
            Check((status == Status.Ok ? AwaitResult(client, request).Status : status) == Status.Forbidden);
        }
        PollUntil(client, () => client.WantsToken);

        using Server second = new();
        PollUntil(client, () =>
        {
            if (client.WantsToken)
            {
                client.OfferToken(Tokens.Issue(terms, second.Address, []));
            }
            client.GetInfo(out ClientInfo info);
            return info.Restarts == 1;
        });
        AwaitRope(client);
    }

    public static void MistakesAreNamed()
    {
        CheckThrows<HawserException>("127.0.0.1:port", () => Client.Connect("127.0.0.1:port"));
        CheckThrows<ArgumentException>("32 bytes", () => Client.Connect("127.0.0.1:1", key: new byte[5]));
        CheckThrows<ArgumentException>("2048 bytes", () => Client.Connect(new byte[5]));
    }
}
