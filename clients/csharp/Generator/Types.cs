using static Hawser.Generator.Names;

namespace Hawser.Generator;

/// <summary>Writes constants, enums and structs. Each struct is blittable, so no call copies one.</summary>
internal sealed class Types(Headers headers, Output output)
{
    private readonly HashSet<string> arrays = [];

    public void Write()
    {
        foreach (Constant constant in headers.Constants)
        {
            var (type, value) = constant.Value == "UINT64_MAX" ? ("ulong", "ulong.MaxValue")
                : (constant.Value.Any(c => c is '.' or 'e') ? "double" : "int", constant.Value);
            output.Add(Namespace(constant.Name), "public static class Constants",
                $"{Summary(constant.Comment, "")}public const {type} {Pascal(Stem(constant.Name))} = {value};");
        }
        foreach (var (name, members, comment) in headers.Enumerations.Values)
        {
            foreach (Constant member in members)
            {
                output.Add(Namespace(name), $"{Summary(comment, "")}public enum {Type(name)}",
                    $"{Summary(member.Comment, "")}{Choice(name, member.Name)} = {member.Value},");
            }
        }
        foreach (Structure structure in headers.Structures.Values.Where(one => !IsShared(one.Name) || !IsRemote(one.Name)))
        {
            WriteStructure(structure);
        }
    }

    private void WriteStructure(Structure structure)
    {
        string space = Namespace(structure.Name), name = Type(structure.Name);
        string head = $"{Summary(structure.Comment, "")}[StructLayout(LayoutKind."
            + $"{(structure.IsUnion ? "Explicit" : "Sequential")})]\npublic unsafe partial struct {name}";
        foreach (Variable member in structure.Members)
        {
            output.Add(space, head, (structure.IsUnion ? "[FieldOffset(0)] " : "") + Field(structure, member));
        }
        if (!structure.Name.EndsWith("_id", StringComparison.Ordinal))
        {
            return;
        }
        var parts = structure.Members.Select(member => Pascal(member.Name)).ToList();
        output.Add(space, $"public partial struct {name} : IEquatable<{name}>", $"""
            public bool Equals({name} other) => {string.Join(" && ", parts.Select(part => $"{part} == other.{part}"))};
            public override bool Equals(object? other) => other is {name} id && Equals(id);
            public override int GetHashCode() => HashCode.Combine({string.Join(", ", parts)});
            public static bool operator ==({name} first, {name} second) => first.Equals(second);
            public static bool operator !=({name} first, {name} second) => !first.Equals(second);
            """);
    }

    private string Field(Structure owner, Variable member)
    {
        string name = Member(owner.Name, member.Name);
        string summary = owner.IsUnion ? "" : Summary(member.Comment, "");
        if (member is { Type: "bool", Stars: 0, Length: null })
        {
            return $"private byte _{name};\n{summary}public bool {name} "
                + $"{{ readonly get => _{name} != 0; set => _{name} = value ? (byte)1 : (byte)0; }}";
        }
        string type = member.Length is null ? Raw(member) : ArrayOf(member, Namespace(owner.Name));
        return member.Name.StartsWith("reserved", StringComparison.Ordinal)
            ? $"private {type} _{name};"
            : $"{summary}public {type} {name};";
    }

    public string Raw(Variable variable) =>
        variable.Stars > 0 && (variable.Type == "void" || headers.Handles.Contains(variable.Type))
            ? "IntPtr" + new string('*', variable.Stars - 1)
            : Type(variable.Type) + new string('*', variable.Stars);

    // C# has fixed arrays only of numbers, and only for unsafe code.
    private string ArrayOf(Variable array, string space)
    {
        string[] lengths = array.Length!.Split("][", 2);
        int length = headers.LengthOf(lengths[0]);
        bool isText = array.Type == "char" && lengths.Length == 1;
        string item = lengths is [_, var inner] ? ArrayOf(array with { Length = inner }, space)
            : array.Type == "bool" ? "byte" : Raw(array);
        string name = isText ? $"Text{length}" : $"{char.ToUpperInvariant(item[0])}{item[1..]}Array{length}";
        if (arrays.Add(space + name))
        {
            output.Add(space, $"[StructLayout(LayoutKind.Sequential)]\npublic unsafe struct {name}",
                isText ? TextMembers(length) : ArrayMembers(item, length));
        }
        return name;
    }

    private static string TextMembers(int length) => $$"""
        private fixed byte bytes[{{length}}];
        /// <summary>Compares, and makes no garbage.</summary>
        public readonly bool Is(string text) { fixed (byte* start = bytes) return Utf8.Equal(start, text); }
        public override readonly string ToString() { fixed (byte* start = bytes) return Utf8.Decode(start); }
        """;

    private static string ArrayMembers(string item, int length) => $$"""
        public const int Length = {{length}};
        private {{item}} {{string.Join(", ", Enumerable.Range(0, length).Select(i => $"item{i}"))}};
        public {{item}} this[int index]
        {
            readonly get { fixed ({{item}}* start = &item0) return new Span<{{item}}>(start, Length)[index]; }
            set { fixed ({{item}}* start = &item0) new Span<{{item}}>(start, Length)[index] = value; }
        }
        """;
}
