using System.Text.RegularExpressions;
using static Hawser.Generator.Names;

namespace Hawser.Generator;

/// <summary>
/// Writes every function into Native. One that follows the headers' conventions also becomes a
/// method that needs no pointers.
/// </summary>
internal sealed class Calls(Headers headers, Types types, Output output)
{
    public void Write()
    {
        foreach (Function function in headers.Functions)
        {
            WriteImport(function);
            if (function.Name.EndsWith("_init", StringComparison.Ordinal))
            {
                WriteDefault(function);
            }
            else if (!Destroys(function))
            {
                WriteMethod(function);
            }
        }
    }

    private static bool Destroys(Function function) => function.Name.EndsWith("_destroy", StringComparison.Ordinal);

    private static bool IsObject(Variable variable) => HasClass(variable.Type) && variable.Stars == 1;

    private static bool IsFlag(Variable variable) => variable is { Type: "bool", Stars: 0 };

    private void WriteImport(Function function)
    {
        var parameters = function.Parameters.Select(one => (IsFlag(one) ? "[MarshalAs(UnmanagedType.U1)] " : "")
            + $"{(IsObject(one) && !Destroys(function) ? Type(one.Type) : types.Raw(one))} {Parameter(one.Name)}");
        output.Add(Namespace(function.Name), "public static unsafe class Native",
            $"[DllImport(\"{function.Library}\", CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\n"
            + (IsFlag(function.Result) ? "[return: MarshalAs(UnmanagedType.U1)]\n" : "")
            + $"public static extern {types.Raw(function.Result)} {function.Name}({string.Join(", ", parameters)});");
    }

    private void WriteDefault(Function function)
    {
        string type = Type(function.Parameters[0].Type);
        var rest = function.Parameters.Skip(2).ToList();
        output.Add(Namespace(function.Name), $"public unsafe partial struct {type}", $$"""
            public static {{type}} Default({{string.Join(", ", rest.Select(one => $"{types.Raw(one)} {Parameter(one.Name)}"))}})
            {
                {{type}} made = default;
                Native.{{function.Name}}(&made, (nuint)sizeof({{type}}){{string.Concat(rest.Select(one => ", " + Parameter(one.Name)))}});
                return made;
            }
            """);
    }

    private void WriteMethod(Function function)
    {
        Variable result = function.Result;
        bool isMember = function.Parameters is [var first, ..] && IsObject(first);
        if ((!isMember && function.Parameters.Any(one => one.Stars > 0))
            || headers.Handles.Contains(result.Type) || result is { Stars: > 0, Type: "void" or "uint8_t" }
            || Signature.Of(function, isMember, headers) is not { } signature)
        {
            return;
        }
        string owner = isMember ? function.Parameters[0].Type : result.Type;
        bool isMaker = !isMember && function.Name.StartsWith(owner + "_", StringComparison.Ordinal)
            && headers.Structures.ContainsKey(owner);
        string name = Pascal(Regex.Replace(function.Name, $"^{owner}_|^hwc?_|_sized$", ""));
        name = isMaker && !name.StartsWith("From", StringComparison.Ordinal) ? "New" + name : name;

        string call = $"{Namespace(function.Name)}.Native.{function.Name}({string.Join(", ", signature.Arguments)})";
        var (type, value) = result switch
        {
            { Stars: 1, Type: "char" } => ("string", $"Utf8.Decode({call})"),
            { Stars: 1 } => (Type(result.Type), $"Pointers.Read({call})"),
            { Type: "uint32_t" or "size_t" } when signature.HasSpan => ("int", $"checked((int){call})"),
            _ => (Type(result.Type), call),
        };
        signature.Statements.Add(type == "void" ? $"{value};"
            : isMember && result.Stars > 0 ? $"try {{ return {value}; }} finally {{ GC.KeepAlive(this); }}"
            : $"return {value};");
        List<string> lines = [.. signature.Preparations, .. signature.Pins, $"{{ {string.Join(" ", signature.Statements)} }}"];
        output.Add(Namespace(isMaker ? owner : function.Name),
            isMember ? $"public sealed unsafe partial class {Type(owner)}"
            : isMaker ? $"public unsafe partial struct {Type(owner)}"
            : "public static unsafe class Library",
            $"{Summary(result.Comment, "")}public {(isMember ? "" : "static ")}{type} {name}("
            + $"{string.Join(", ", signature.Parameters)})\n{{\n    {string.Join("\n    ", lines)}\n}}");
    }
}
