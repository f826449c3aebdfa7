using System;

namespace Hawser.Remote
{
    /// <summary>Connect tokens, for a game's backend.</summary>
    public static unsafe class Tokens
    {
        /// <param name="def">From <see cref="TokenDef.Default"/>.</param>
        /// <param name="server">HOST:PORT.</param>
        /// <param name="key">Empty for a server without one.</param>
        /// <param name="world">Null for the server's first.</param>
        /// <param name="body">A player's own body.</param>
        public static byte[] Issue(TokenDef def, string server, ReadOnlySpan<byte> key, string? world = null,
            string? body = null)
        {
            Client.RequireLength(key.IsEmpty ? Constants.KeyBytes : key.Length, Constants.KeyBytes, nameof(key));
            byte[] token = new byte[Constants.TokenBytes];
            using Utf8 serverBytes = new(server ?? throw new ArgumentNullException(nameof(server)));
            using Utf8 worldBytes = new(world), bodyBytes = new(body);
            fixed (byte* serverPointer = serverBytes, worldPointer = worldBytes, bodyPointer = bodyBytes,
                keyPointer = key, first = token)
            {
                byte* servers = serverPointer;
                def.Servers = &servers;
                def.ServerCount = 1;
                def.World = worldPointer;
                def.Body = bodyPointer;
                ErrorInfo error = default;
                return Native.hwc_token_issue(&def, keyPointer, first, &error) == Status.Ok
                    ? token
                    : throw new HawserException(error.Message.ToString());
            }
        }
    }
}
