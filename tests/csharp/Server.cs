using System.Diagnostics;
using System.Text.RegularExpressions;
using static Hawser.Tests.Program;

namespace Hawser.Tests;

/// <summary>A real <c>hawser serve</c> on loopback, with one rope of 2 m that hangs from (0, 3, 0).</summary>
internal sealed class Server : IDisposable
{
    private readonly string scene = Path.Combine(Directory.CreateTempSubdirectory().FullName, "line.yaml");
    private readonly Process process;

    public Server(string address = "127.0.0.1:0")
    {
        File.WriteAllText(scene, "ropes: [{name: line, links: 20, start: {pin: [0, 3, 0]}, end: {at: [0, 1, 0], mass: 1}}]");
        process = Start("serve", scene, "--listen", address, "--seconds", "120");
        do
        {
            string line = process.StandardError.ReadLine() ?? throw new IOException("The server did not start.");
            Address = Regex.Match(line, @"(?<!/)127\.0\.0\.1:[1-9]\d*").Value;
        }
        while (Address == "");
    }

    public string Address { get; }

    public static string Output(params string[] arguments)
    {
        using Process command = Start(arguments);
        return command.StandardOutput.ReadToEnd();
    }

    public void Dispose()
    {
        process.Kill();
        process.WaitForExit();
        process.Dispose();
        Directory.Delete(Path.GetDirectoryName(scene)!, true);
    }

    private static Process Start(params string[] arguments) => Process.Start(
        new ProcessStartInfo($"{Build}/hawser", arguments) { RedirectStandardOutput = true, RedirectStandardError = true })!;
}
