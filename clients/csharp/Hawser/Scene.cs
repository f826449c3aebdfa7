using System;
using System.Runtime.InteropServices;
using System.Text;
using Microsoft.Win32.SafeHandles;

namespace Hawser.Embedded
{
    /// <summary>A scene's text, read and checked. It never changes, so worlds may share it.</summary>
    public sealed unsafe partial class Scene : SafeHandleZeroOrMinusOneIsInvalid
    {
        private static readonly Reader ReadFile = Read;
        private static readonly Releaser ReleaseFile = Release;

        /// <param name="text">YAML or JSON.</param>
        /// <param name="name">What messages call it.</param>
        /// <param name="files">Gives a mesh by its path as written. With none, a scene may name no file.</param>
        public Scene(string text, string? name = null, Func<string, byte[]>? files = null) : base(true)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(text);
            using Utf8 nameBytes = new(name);
            SceneDef def = SceneDef.Default();
            GCHandle source = GCHandle.Alloc(files);
            if (files != null)
            {
                def.Files.Read = Marshal.GetFunctionPointerForDelegate(ReadFile);
                def.Files.Release = Marshal.GetFunctionPointerForDelegate(ReleaseFile);
                def.Files.User = GCHandle.ToIntPtr(source);
            }
            fixed (byte* first = bytes, namePointer = nameBytes)
            {
                def.Name = namePointer;
                (def.Text, def.TextSize) = ((IntPtr)first, (nuint)bytes.Length);
                IntPtr made;
                ErrorInfo error = default;
                Status status = Native.hw_scene_load(&def, &made, &error);
                source.Free();
                error.ThrowUnless(status);
                SetHandle(made);
            }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate Status Reader(IntPtr user, byte* path, IntPtr* bytes, nuint* size, ErrorInfo* error);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Releaser(IntPtr user, IntPtr bytes);

        [MonoPInvokeCallback(typeof(Reader))]
        private static Status Read(IntPtr user, byte* path, IntPtr* bytes, nuint* size, ErrorInfo* error)
        {
            try
            {
                byte[] file = ((Func<string, byte[]>)GCHandle.FromIntPtr(user).Target!)(Utf8.Decode(path));
                *size = (nuint)file.Length;
                *bytes = Marshal.AllocHGlobal(file.Length);
                Marshal.Copy(file, 0, *bytes, file.Length);
                return Status.Ok;
            }
            catch (Exception failure)
            {
                // An exception must not pass through C.
                Span<byte> message = new(&error->Message, sizeof(Text448));
                Encoding.UTF8.GetEncoder().Convert(failure.Message, message[..^1], true, out _, out int used, out _);
                message[used] = 0;
                return Status.Io;
            }
        }

        [MonoPInvokeCallback(typeof(Releaser))]
        private static void Release(IntPtr user, IntPtr bytes) => Marshal.FreeHGlobal(bytes);

        protected override bool ReleaseHandle()
        {
            Native.hw_scene_destroy(handle);
            return true;
        }
    }
}
