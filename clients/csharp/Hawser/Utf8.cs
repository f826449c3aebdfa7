using System;
using System.Buffers;
using System.Text;

namespace Hawser
{
    /// <summary>A string as C takes it, in borrowed memory. Pinning a null one gives a null pointer.</summary>
    internal readonly unsafe ref struct Utf8
    {
        private readonly byte[]? bytes;

        public Utf8(string? text)
        {
            bytes = null;
            if (text == null)
            {
                return;
            }
            if (text.Contains('\0'))
            {
                throw new ArgumentException("The text holds a zero character, at which C would cut it.");
            }
            bytes = ArrayPool<byte>.Shared.Rent(Encoding.UTF8.GetMaxByteCount(text.Length) + 1);
            bytes[Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0)] = 0;
        }

        public ref byte GetPinnableReference() => ref bytes.AsSpan().GetPinnableReference();

        public void Dispose()
        {
            if (bytes != null)
            {
                ArrayPool<byte>.Shared.Return(bytes);
            }
        }

        /// <summary>Empty for a null pointer.</summary>
        public static string Decode(byte* text) => text == null ? "" : Encoding.UTF8.GetString(text, LengthOf(text));

        public static bool Equal(byte* first, string second)
        {
            using Utf8 encoded = new(second);
            fixed (byte* other = encoded)
            {
                return other != null && new ReadOnlySpan<byte>(first, LengthOf(first))
                    .SequenceEqual(new ReadOnlySpan<byte>(other, LengthOf(other)));
            }
        }

        private static int LengthOf(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return length;
        }
    }
}
