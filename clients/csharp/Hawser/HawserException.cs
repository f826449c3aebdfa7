using System;

namespace Hawser
{
    /// <summary>The library refused something, and the message says why.</summary>
    public sealed class HawserException : Exception
    {
        public HawserException(string message) : base(message)
        {
        }
    }
}
