using System;
using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace Hawser.Remote
{
    /// <summary>A connection to a server: poll it every frame. Use it from one thread at a time.</summary>
    public sealed unsafe partial class Client : SafeHandleZeroOrMinusOneIsInvalid
    {
        private static readonly TokenSource TakeToken = Take;
        private Offer* offer;

        private Client() : base(true)
        {
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte TokenSource(Offer* offer, byte* token);

        /// <summary>It has lost its server, and waits for <see cref="OfferToken"/> to go on.</summary>
        public bool WantsToken => offer != null && offer->IsWanted;

        /// <summary>Starts to connect with a token of its own making.</summary>
        /// <param name="address">HOST:PORT.</param>
        /// <param name="def">From <see cref="ClientDef.Default"/>.</param>
        /// <param name="world">Null for the server's first.</param>
        /// <param name="key">Empty for a server without one.</param>
        /// <param name="body">A player's own body.</param>
        public static Client Connect(string address, ClientDef? def = null, string? world = null,
            ReadOnlySpan<byte> key = default, string? body = null)
        {
            RequireLength(key.IsEmpty ? Constants.KeyBytes : key.Length, Constants.KeyBytes, nameof(key));
            ClientDef whole = def ?? ClientDef.Default();
            using Utf8 addressBytes = new(address ?? throw new ArgumentNullException(nameof(address)));
            using Utf8 worldBytes = new(world), bodyBytes = new(body);
            fixed (byte* addressPointer = addressBytes, worldPointer = worldBytes, bodyPointer = bodyBytes, keyPointer = key)
            {
                whole.World = worldPointer;
                whole.Body = bodyPointer;
                whole.Key = keyPointer;
                return new Client().Start(&whole, addressPointer);
            }
        }

        /// <summary>
        /// Starts to connect with a token from the game's backend. With <see cref="ClientDef.Resume"/>,
        /// watch <see cref="WantsToken"/>.
        /// </summary>
        public static Client Connect(ReadOnlySpan<byte> token, ClientDef? def = null)
        {
            RequireLength(token.Length, Constants.TokenBytes, nameof(token));
            ClientDef whole = def ?? ClientDef.Default();
            Client client = new();
            if (whole.Resume)
            {
                client.offer = (Offer*)Marshal.AllocHGlobal(sizeof(Offer));
                *client.offer = default;
                (whole.FreshToken, whole.User) = (Marshal.GetFunctionPointerForDelegate(TakeToken), (IntPtr)client.offer);
            }
            fixed (byte* first = token)
            {
                whole.Token = first;
                return client.Start(&whole, null);
            }
        }

        /// <summary>Holds a fresh token, with the same client id, until one is wanted.</summary>
        public void OfferToken(ReadOnlySpan<byte> token)
        {
            RequireLength(token.Length, Constants.TokenBytes, nameof(token));
            if (offer == null)
            {
                throw new InvalidOperationException("Only an open client that has a token and Resume takes another.");
            }
            token.CopyTo(new Span<byte>(offer->Token, token.Length));
            (offer->IsHeld, offer->IsWanted) = (true, false);
        }

        /// <summary>Throws the client's reason for a refusal.</summary>
        public void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new HawserException(Reason());
            }
        }

        /// <summary>
        /// Takes the steps that <see cref="Follow"/> has brought. False on a desync, after which it has
        /// asked for a checkpoint.
        /// </summary>
        public bool Advance(Embedded.World world)
        {
            while (NextStep(out Step step))
            {
                if (step.Checkpoint != null)
                {
                    world.Check(world.Restore(new ReadOnlySpan<byte>(step.Checkpoint, (int)step.CheckpointSize)));
                }
                else
                {
                    // A refusal, or a step that lacks memory, shows in the hash.
                    byte* bytes;
                    nuint size;
                    while (Native.hwc_next_command(this, &bytes, &size))
                    {
                        _ = Embedded.Native.hw_world_apply_encoded(world, bytes, size, null);
                    }
                    world.Step();
                }
                if (world.Hash() != step.Hash)
                {
                    Follow(true);
                    return false;
                }
            }
            return true;
        }

        protected override bool ReleaseHandle()
        {
            Native.hwc_destroy(handle);
            DropOffer();
            return true;
        }

        internal static void RequireLength(int length, int expected, string name)
        {
            if (length != expected)
            {
                throw new ArgumentException($"Expected {expected} bytes, and got {length}.", name);
            }
        }

        [MonoPInvokeCallback(typeof(TokenSource))]
        private static byte Take(Offer* offer, byte* token)
        {
            bool isHeld = offer->IsHeld;
            Buffer.MemoryCopy(offer->Token, token, Constants.TokenBytes, isHeld ? Constants.TokenBytes : 0);
            (offer->IsHeld, offer->IsWanted) = (false, !isHeld);
            return isHeld ? (byte)1 : (byte)0;
        }

        private Client Start(ClientDef* def, byte* address)
        {
            IntPtr made;
            ErrorInfo error = default;
            if (Native.hwc_connect(def, address, &made, &error) != Status.Ok)
            {
                DropOffer();
                throw new HawserException(error.Message.ToString());
            }
            SetHandle(made);
            return this;
        }

        private void DropOffer()
        {
            Marshal.FreeHGlobal((IntPtr)offer);
            offer = null;
        }

        private struct Offer
        {
            public bool IsHeld, IsWanted;
            public fixed byte Token[Constants.TokenBytes];
        }
    }
}
