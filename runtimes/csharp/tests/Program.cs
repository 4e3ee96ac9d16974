using System;

namespace Guardsmith.Tests
{
    static class Program
    {
        /// <summary>Takes "replay VECTORS", or "units", "sample" or "record" and the folder of preset samples.</summary>
        static int Main(string[] args)
        {
            try
            {
                string path = args[1];
                if (args[0] == "record") Record.Run(path);
                Console.WriteLine("PASS " + (args[0] == "replay" ? Replay.Run(path)
                    : args[0] == "units" ? Units.Run(path) : Sample.Run(path)));
                return 0;
            }
            catch (CheckFailed failure)
            {
                Console.WriteLine("FAIL " + failure.Message);
                return 1;
            }
        }
    }
}
