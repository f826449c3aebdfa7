// Writes the C# side of the public headers, and a C program that prints what the C compiler makes of
// them, for the tests to compare.
//
// Usage: Generator FOLDER HEADER...
using Hawser.Generator;
using static Hawser.Generator.Names;

try
{
    Headers headers = new(args[1..]);
    Output output = new();
    Types types = new(headers, output);
    types.Write();
    new Calls(headers, types, output).Write();

    Directory.CreateDirectory(args[0]);
    File.WriteAllText(Path.Combine(args[0], "Headers.cs"), output.ToString());
    File.WriteAllLines(Path.Combine(args[0], "layout.c"),
    [
        .. args[1..].Select(path => $"#include <hawser/{Path.GetFileName(path)}>"),
        "#include <stdio.h>",
        "int main(void) {",
        .. Measurements(headers),
        "}",
    ]);
    return 0;
}
catch (InvalidDataException error)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}

static string Print(string kind, string type, string member, string first, string second) =>
    $"    printf(\"{kind} {Namespace(type)}.{Type(type)} {member} %lld %zu\\n\", (long long){first}, {second});";

static IEnumerable<string> Measurements(Headers headers)
{
    foreach (var (name, members, _) in headers.Structures.Values.Where(one => !one.IsUnion))
    {
        yield return Print("struct", name, "-", $"_Alignof({name})", $"sizeof({name})");
        foreach (Variable member in members)
        {
            yield return Print("member", name, Member(name, member.Name), $"offsetof({name}, {member.Name})",
                $"sizeof((({name} *)0)->{member.Name})");
        }
    }
    foreach (var (name, members, _) in headers.Enumerations.Values)
    {
        foreach (Constant member in members)
        {
            yield return Print("choice", name, Choice(name, member.Name), member.Name, $"sizeof({name})");
        }
    }
}
