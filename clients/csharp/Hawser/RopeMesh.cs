using System;
using Hawser.Remote;

namespace Hawser
{
    /// <summary>A tube round one rope. Its buffers grow when the rope does, and are otherwise reused.</summary>
    public sealed unsafe class RopeMesh
    {
        private readonly TubeDef tube;
        private readonly uint smoothing;
        private Vec3[] points = Array.Empty<Vec3>(), curve = Array.Empty<Vec3>();
        private double[] materials = Array.Empty<double>(), curveMaterials = Array.Empty<double>();
        private Quat[] frames = Array.Empty<Quat>();
        private Vertex[] vertices = Array.Empty<Vertex>();
        private uint[] indices = Array.Empty<uint>();
        private int pointCount, vertexCount, indexCount;
        private Quat carried;

        /// <param name="tube">From <see cref="TubeDef.Default"/>.</param>
        /// <param name="smoothing">Rings of vertices for each link.</param>
        public RopeMesh(TubeDef tube, int smoothing = 2)
        {
            this.tube = Native.hwc_tube_indices(&tube, 2, null, 0) > 0
                ? tube
                : throw new ArgumentException("The tube is out of range, or not from TubeDef.Default().", nameof(tube));
            this.smoothing = smoothing > 0 ? (uint)smoothing : throw new ArgumentOutOfRangeException(nameof(smoothing));
        }

        /// <summary>The rope's particles. All three are empty for a rope that is gone, or not yet seen.</summary>
        public ReadOnlySpan<Vec3> Points => points.AsSpan(0, pointCount);
        public ReadOnlySpan<Vertex> Vertices => vertices.AsSpan(0, vertexCount);
        public ReadOnlySpan<uint> Indices => indices.AsSpan(0, indexCount);

        /// <summary>Returns whether the indices have changed.</summary>
        public bool Update(Client client, RopeId rope)
        {
            int count = client.RopePoints(rope, Span<Vec3>.Empty);
            client.RopePoints(rope, Fit(ref points, count));
            client.RopeMaterials(rope, Fit(ref materials, count));
            return Build(count);
        }

        /// <summary>Returns whether the indices have changed.</summary>
        public bool Update(Embedded.World world, RopeId rope)
        {
            int count = world.RopePoints(rope, Span<Vec3>.Empty);
            if (count > 0)
            {
                world.RopePoints(rope, Fit(ref points, count));
                world.RopeRestLengths(rope, Fit(ref materials, count)[1..]);
                world.RopeDescribe(rope, out Embedded.RopeInfo info);
                materials[0] = info.MaterialStart;
            }
            for (int i = 1; i < count; i++)
            {
                materials[i] += materials[i - 1];
            }
            return Build(count);
        }

        private static Span<T> Fit<T>(ref T[] array, int count)
        {
            if (array.Length < count)
            {
                array = new T[count + (count / 2)];
            }
            return array.AsSpan(0, count);
        }

        private bool Build(int count)
        {
            bool changed = count != pointCount;
            pointCount = count;
            int rings = count < 2 ? 0 : checked(((count - 1) * (int)smoothing) + 1);
            TubeDef def = tube;
            fixed (Vec3* rope = points, smooth = Fit(ref curve, rings))
            fixed (double* along = materials, smoothAlong = Fit(ref curveMaterials, rings))
            fixed (Quat* turns = Fit(ref frames, rings), first = &carried)
            {
                Line line = new() { Points = rope, Materials = along, Count = (uint)count };
                line.Count = Native.hwc_line_smooth(line, smoothing, smooth, smoothAlong, (uint)rings);
                line.Points = smooth;
                line.Materials = smoothAlong;
                Native.hwc_line_frames(line, first, turns);
                vertexCount = checked((int)Native.hwc_tube_vertices(&def, line, turns, null, 0));
                fixed (Vertex* written = Fit(ref vertices, vertexCount))
                {
                    _ = Native.hwc_tube_vertices(&def, line, turns, written, (uint)vertexCount);
                }
            }
            if (changed)
            {
                indexCount = checked((int)Native.hwc_tube_indices(&def, (uint)rings, null, 0));
                fixed (uint* written = Fit(ref indices, indexCount))
                {
                    _ = Native.hwc_tube_indices(&def, (uint)rings, written, (uint)indexCount);
                }
            }
            return changed;
        }
    }
}
