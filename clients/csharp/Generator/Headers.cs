using System.Text;
using System.Text.RegularExpressions;

namespace Hawser.Generator;

/// <summary>A member or a parameter. A callback has the type <c>void</c> and one star.</summary>
internal sealed record Variable(
    string Name, string Type, int Stars = 0, bool IsConst = false, string? Length = null,
    string Comment = "");

internal sealed record Constant(string Name, string Value, string Comment);

internal sealed record Enumeration(string Name, List<Constant> Members, string Comment);

/// <summary>A union inside a struct is named <c>outer.member</c>.</summary>
internal sealed record Structure(string Name, List<Variable> Members, string Comment)
{
    public bool IsUnion => Name.Contains('.');
}

internal sealed record Function(string Name, Variable Result, List<Variable> Parameters, string Library);

/// <summary>Reads the plain kind of C in which the public headers are written.</summary>
internal sealed class Headers
{
    private readonly HashSet<string> callbacks = [];

    public List<Constant> Constants { get; } = [];
    public Dictionary<string, Enumeration> Enumerations { get; } = [];
    public Dictionary<string, Structure> Structures { get; } = [];
    public HashSet<string> Handles { get; } = [];
    public List<Function> Functions { get; } = [];

    public Headers(IEnumerable<string> paths)
    {
        var texts = paths.ToDictionary(path => path, File.ReadAllText);
        foreach (string text in texts.Values)
        {
            callbacks.UnionWith(
                Regex.Matches(text, @"typedef [^;{]*?\(\*(\w+)\)\(").Select(m => m.Groups[1].Value));
        }
        foreach (var (path, text) in texts)
        {
            foreach (Match m in Regex.Matches(text, @"#define (\w+) +([\d.e]+|UINT64_MAX) *(?:/\*(.*)\*/)?\n"))
            {
                Constants.Add(new(m.Groups[1].Value, m.Groups[2].Value, m.Groups[3].Value));
            }
            string code = Regex.Replace(
                text, @"#ifdef __cplusplus\n.*\n#endif|^#(.*\\\n)*.*", "", RegexOptions.Multiline);
            foreach (var (declaration, comment) in Split(code, ';'))
            {
                Read(declaration, comment, LibraryOf(path));
            }
        }
    }

    private static string LibraryOf(string path) =>
        path.StartsWith("clients", StringComparison.Ordinal) ? "hawser-client"
        : Path.GetFileName(path) is "scene.h" or "recording.h" ? "hawser"
        : "hawser-world";

    /// <summary>Parts at the top level, each with the comment above it or on its last line.</summary>
    private static List<(string Code, string Comment)> Split(string text, char separator)
    {
        List<(string Code, string Comment)> parts = [];
        StringBuilder code = new();
        string comment = "";
        int depth = 0;
        foreach (Match match in Regex.Matches(text + separator, @"/\*.*?\*/|\n *\n|.", RegexOptions.Singleline))
        {
            string token = match.Value;
            if (depth == 0 && token.StartsWith("/*", StringComparison.Ordinal))
            {
                comment = Regex.Replace(token[2..^2], @"\s*\n\s*\*?\s*", " ");
                if (code.ToString().Trim(' ') == "" && parts.Count > 0)
                {
                    (parts[^1], comment) = ((parts[^1].Code, comment), "");
                }
                continue;
            }
            comment = token.Length > 1 && token[0] == '\n' && depth == 0 ? "" : comment;
            depth += token is "{" or "(" ? 1 : token is "}" or ")" ? -1 : 0;
            bool endsBody = token == "}" && code.ToString().Contains("static inline");
            if (depth > 0 || (token[0] != separator && !endsBody))
            {
                code.Append(token);
                continue;
            }
            if (code.ToString().Trim() is { Length: > 0 } whole)
            {
                parts.Add((whole, comment.Trim()));
            }
            (code, comment) = (new(), "");
        }
        return parts;
    }

    private static string[]? Groups(string text, string pattern) =>
        Regex.Match(text, $"^{pattern}$", RegexOptions.Singleline) is { Success: true } match
            ? [.. match.Groups.Values.Skip(1).Select(group => group.Value)]
            : null;

    private void Read(string code, string comment, string library)
    {
        if (Groups(code, @"(?:typedef )?enum \w* ?\{(.*)\} ?(\w*)") is [var members, var enumName])
        {
            List<Constant> constants = [.. Split(members, ',').Select(ReadConstant)];
            if (enumName == "")
            {
                Constants.AddRange(constants);
                return;
            }
            Enumerations[enumName] = new(enumName, constants, comment);
        }
        else if (Groups(code, @"typedef struct \w+ \{(.*)\} (\w+)") is [var body, var name])
        {
            ReadStructure(name, body, comment);
        }
        else if (Groups(code, @"typedef struct \w+ (\w+)") is [var handle])
        {
            Handles.Add(handle);
        }
        else if (Groups(code, @"static inline [^(]*?(\w+)\(.*") is [var inline])
        {
            // The header describes the inline function, and the binding wraps the one behind it.
            int index = Functions.FindIndex(function => function.Name == inline + "_sized");
            if (index >= 0 && comment != "")
            {
                Functions[index] = Functions[index] with { Result = Functions[index].Result with { Comment = comment } };
            }
        }
        else if (Groups(code, @"typedef [^{]*\(\*\w+\)\(.*") is null)
        {
            string[] parts = Groups(code, @"([^(]+)\((.*)\)") ?? throw NotUnderstood(code);
            Variable result = ReadVariables(parts[0], comment).Single();
            var parameters = Split(parts[1], ',').Where(part => part.Code != "void")
                .Select(part => ReadVariables(part.Code, "").Single())
                .Select(one => one.Length is null ? one : one with { Stars = one.Stars + 1, Length = null });
            Functions.Add(new(result.Name, result, [.. parameters], library));
        }
    }

    private static Constant ReadConstant((string Code, string Comment) part) =>
        Groups(part.Code, @"(\w+)\s*=\s*([-\d\s<|]+)") is [var name, var value]
            ? new(name, value, part.Comment)
            : throw NotUnderstood(part.Code + " (a public enum spells out its numbers)");

    private void ReadStructure(string name, string body, string comment)
    {
        List<Variable> members = [];
        foreach (var part in Split(body, ';'))
        {
            if (Groups(part.Code, @"union \{(.*)\} (\w+)") is [var choices, var member])
            {
                ReadStructure($"{name}.{member}", choices, part.Comment);
                members.Add(new(member, $"{name}.{member}"));
                continue;
            }
            members.AddRange(ReadVariables(part.Code, part.Comment));
        }
        Structures[name] = new(name, members, comment);
    }

    private IEnumerable<Variable> ReadVariables(string code, string comment)
    {
        if (Groups(code, @"[^(]*\(\*(\w+)\)\(.*") is [var callback])
        {
            return [new(callback, "void", 1, Comment: comment)];
        }
        string[] parts = Groups(code, @"(const )?(\w+)\s+(.*)") ?? throw NotUnderstood(code);
        bool isCallback = callbacks.Contains(parts[1]);
        return parts[2].Split(',').Select(declarator =>
            Groups(declarator.Trim(), @"((?:\*|const )*)(\w+)(?:\[(.+)\])?") is [var stars, var name, var length]
                ? new Variable(name, isCallback ? "void" : parts[1], stars.Count(c => c == '*') + (isCallback ? 1 : 0),
                    parts[0] != "", length == "" ? null : length, comment)
                : throw NotUnderstood(code));
    }

    /// <summary>Of an array, as a sum of numbers and constants.</summary>
    public int LengthOf(string sum) => sum.Split('+', StringSplitOptions.TrimEntries).Sum(term =>
        int.TryParse(Constants.Find(one => one.Name == term)?.Value ?? term, out int number)
            ? number
            : throw NotUnderstood(sum));

    public static InvalidDataException NotUnderstood(string code) =>
        new($"the C# generator does not understand \"{code}\"; see clients/csharp/Generator");
}
