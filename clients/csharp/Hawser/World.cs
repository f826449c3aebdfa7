using System;
using Microsoft.Win32.SafeHandles;

namespace Hawser.Embedded
{
    /// <summary>A world in this process. Use it from one thread at a time.</summary>
    public sealed unsafe partial class World : SafeHandleZeroOrMinusOneIsInvalid
    {
        public World() : this(WorldDef.Default())
        {
        }

        public World(WorldDef def) : base(true)
        {
            IntPtr made;
            ErrorInfo error = default;
            Status status = Native.hw_world_create(&def, &made, &error);
            error.ThrowUnless(status);
            SetHandle(made);
        }

        /// <summary>With all that a scene lists. A def comes from <see cref="Scene.Settings"/>.</summary>
        public World(Scene scene, WorldDef? def = null) : base(true)
        {
            WorldDef settings = def.GetValueOrDefault();
            IntPtr made;
            ErrorInfo error = default;
            Status status = Native.hw_scene_create_world(scene, def == null ? null : &settings, &made, &error);
            error.ThrowUnless(status);
            SetHandle(made);
        }

        /// <summary>Throws the world's reason for a refusal.</summary>
        public void Check(Status status) => ErrorDetail().ThrowUnless(status);

        public Status RopeCreate(RopeDef def, ReadOnlySpan<Via> via, ReadOnlySpan<Load> loads, out RopeId rope,
            string? name = null)
        {
            (def.ViaCount, def.LoadCount) = ((uint)via.Length, (uint)loads.Length);
            fixed (Via* firstVia = via)
            fixed (Load* firstLoad = loads)
            {
                def.Via = firstVia;
                def.Loads = firstLoad;
                return RopeCreate(def, out rope, name);
            }
        }

        /// <summary>A mesh, with three indices for each triangle.</summary>
        public Status ColliderCreate(ColliderDef def, ReadOnlySpan<Vec3> vertices, ReadOnlySpan<uint> indices,
            out ColliderId collider, string? name = null)
        {
            (def.VertexCount, def.IndexCount) = ((uint)vertices.Length, (uint)indices.Length);
            fixed (Vec3* firstVertex = vertices)
            fixed (uint* firstIndex = indices)
            {
                def.Vertices = firstVertex;
                def.Indices = firstIndex;
                return ColliderCreate(def, out collider, name);
            }
        }

        /// <summary>A height field, in rows of <see cref="ColliderDef.Columns"/>.</summary>
        public Status ColliderCreate(ColliderDef def, ReadOnlySpan<double> heights, out ColliderId collider,
            string? name = null)
        {
            def.HeightCount = (uint)heights.Length;
            fixed (double* first = heights)
            {
                def.Heights = first;
                return ColliderCreate(def, out collider, name);
            }
        }

        public Status BodyCreate(BodyDef def, ReadOnlySpan<Part> parts, out BodyId body, string? name = null)
        {
            def.PartCount = (uint)parts.Length;
            fixed (Part* first = parts)
            {
                def.Parts = first;
                return BodyCreate(def, out body, name);
            }
        }

        public Status NetCreate(NetDef def, ReadOnlySpan<NetPin> pins, out NetId net, string? name = null)
        {
            def.PinCount = (uint)pins.Length;
            fixed (NetPin* first = pins)
            {
                def.Pins = first;
                return NetCreate(def, out net, name);
            }
        }

        protected override bool ReleaseHandle()
        {
            Native.hw_world_destroy(handle);
            return true;
        }
    }

    /// <summary>A copy of a world's state in memory, for rollback.</summary>
    public sealed unsafe partial class Savepoint : SafeHandleZeroOrMinusOneIsInvalid
    {
        public Savepoint(World world) : base(true)
        {
            IntPtr made;
            Status status = Native.hw_savepoint_create(world, &made);
            world.Check(status);
            SetHandle(made);
        }

        protected override bool ReleaseHandle()
        {
            Native.hw_savepoint_destroy(handle);
            return true;
        }
    }

    public partial struct ErrorInfo
    {
        internal readonly void ThrowUnless(Status status)
        {
            if (status != Status.Ok)
            {
                throw new HawserException(Message.ToString());
            }
        }
    }

    public unsafe partial struct Command
    {
        /// <summary>For a client to send. Returns the size; the bytes are whole only if that fits.</summary>
        public readonly int Encode(Span<byte> bytes)
        {
            fixed (Command* command = &this)
            fixed (byte* first = bytes)
            {
                return checked((int)Native.hw_command_encode(command, first, (nuint)bytes.Length));
            }
        }
    }
}
