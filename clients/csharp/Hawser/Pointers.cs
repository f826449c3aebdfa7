using System;

namespace Hawser
{
    internal static unsafe class Pointers
    {
        /// <summary>The library gives a null pointer for an index beyond the last.</summary>
        public static T Read<T>(T* index) where T : unmanaged =>
            index != null ? *index : throw new ArgumentOutOfRangeException(nameof(index));
    }

    /// <summary>
    /// IL2CPP lets C call only methods that bear an attribute of this name, from any namespace.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) => Signature = signature;

        public Type Signature { get; }
    }
}
