using System.Security;

namespace Hawser.Generator;

/// <summary>What C's names and types become. A name never depends on what else is declared.</summary>
internal static class Names
{
    private static readonly Dictionary<string, string> Primitives = new()
    {
        ["void"] = "void",
        ["bool"] = "bool",
        ["char"] = "byte",
        ["int"] = "int",
        ["float"] = "float",
        ["double"] = "double",
        ["size_t"] = "nuint",
        ["uint8_t"] = "byte",
        ["uint16_t"] = "ushort",
        ["int32_t"] = "int",
        ["uint32_t"] = "uint",
        ["int64_t"] = "long",
        ["uint64_t"] = "ulong",
    };

    // These would clash with what a game takes from System or from its engine.
    private static readonly Dictionary<string, string> Renamed = new()
    {
        ["object"] = "WorldObject",
        ["event"] = "WorldEvent",
        ["event_type"] = "WorldEventType",
        ["plane"] = "WorldPlane",
        ["collision"] = "RopeCollision",
        ["joint"] = "EndJoint",
        ["pose"] = "PropPose",
        ["def"] = "ClientDef",
        ["info"] = "ClientInfo",
        ["state"] = "ClientState",
        ["error"] = "ErrorInfo",
        ["allocator"] = "WorldAllocator",
    };

    /// <summary>Whether a handle has a class, which is written by hand.</summary>
    public static bool HasClass(string type) => type is "hw_world" or "hw_scene" or "hw_savepoint" or "hwc_client";

    /// <summary>The world and the client declare these alike, and C# has one of each.</summary>
    public static bool IsShared(string type) => Stem(type) is "vec3" or "quat" or "rope_id";

    public static bool IsRemote(string name) => name.StartsWith("hwc_", StringComparison.OrdinalIgnoreCase);

    public static string Namespace(string name) =>
        IsShared(name) ? "Hawser" : IsRemote(name) ? "Hawser.Remote" : "Hawser.Embedded";

    public static string Stem(string name) => name[(name.IndexOf('_') + 1)..];

    public static string Pascal(string words) => string.Concat(words.Split('_', '.')
        .Select(word => char.ToUpperInvariant(word[0]) + word[1..].ToLowerInvariant()));

    public static string Parameter(string words) => words == "out" ? "results" : "@" + words[0] + Pascal(words)[1..];

    public static string Type(string type) =>
        Primitives.GetValueOrDefault(type)
        ?? (type.StartsWith("hw", StringComparison.Ordinal)
            ? Renamed.GetValueOrDefault(Stem(type)) ?? Pascal(Stem(type))
            : throw Headers.NotUnderstood(type));

    /// <summary>C# lets no member bear the name of its type.</summary>
    public static string Member(string type, string member) => Pascal(member) == Type(type) ? "Value" : Pascal(member);

    /// <summary>HW_END_PIN of hw_end_kind is Pin, and HW_OK of hw_status is Ok.</summary>
    public static string Choice(string type, string choice)
    {
        string words = Stem(choice).ToLowerInvariant();
        bool repeatsType = words.Contains('_') && type.Split('_').Contains(words.Split('_')[0]);
        return Pascal(repeatsType ? Stem(words) : words);
    }

    public static string Summary(string comment, string indent) =>
        comment.Trim() == "" ? "" : $"{indent}/// <summary>{SecurityElement.Escape(comment.Trim())}</summary>\n";
}
