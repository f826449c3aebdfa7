using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Hawser.Tests.Program;

namespace Hawser.Tests;

internal static class HeaderTests
{
    private const BindingFlags AnyField = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;

    public static void LayoutsAreTheCompilers()
    {
        HashSet<Type> measured = [];
        foreach (string line in File.ReadLines($"{Build}/csharp/layout.txt"))
        {
            string[] words = line.Split(' ');
            Type type = typeof(Vec3).Assembly.GetType(words[1], true)!;
            var inC = (long.Parse(words[3], CultureInfo.InvariantCulture), int.Parse(words[4], CultureInfo.InvariantCulture));
            var here = words[0] switch
            {
                "struct" => (SizeOf(typeof(Padded<>).MakeGenericType(type)) - SizeOf(type), Marshal.SizeOf(type)),
                "member" => Measure(type.GetField(words[2]) ?? type.GetField("_" + words[2], AnyField)!),
                _ => ((int)Enum.Parse(type, words[2]), SizeOf(type)),
            };
            Check(here == inC, $"{words[1]} {words[2]} measures {inC} as in C, and not {here}");
            measured.Add(type);
        }
        Check(measured.IsSupersetOf([typeof(Embedded.Command), typeof(Remote.Pull), typeof(Embedded.Status)]));
    }

    public static void EveryExportedFunctionIsBound()
    {
        MethodInfo[] bound = [.. new[] { typeof(Embedded.Native), typeof(Remote.Native) }
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))];
        Array.ForEach(bound, Marshal.Prelink);
        var exported = Directory.GetFiles($"{Build}/sealed", "*.names").SelectMany(File.ReadLines).ToList();
        string missing = string.Join(", ", exported.Except(bound.Select(method => method.Name)));
        Check(exported.Count >= bound.Length && missing == "", $"clients/csharp/Generator binds {missing}");
    }

    private static (long, int) Measure(FieldInfo field) =>
        (Marshal.OffsetOf(field.DeclaringType!, field.Name), SizeOf(field.FieldType));

    private static int SizeOf(Type type) => type.IsPointer
        ? IntPtr.Size
        : (int)typeof(Unsafe).GetMethod(nameof(Unsafe.SizeOf))!.MakeGenericMethod(type).Invoke(null, null)!;

    private readonly record struct Padded<T>(byte Before, T Value);
}
