// Records the fight that every runtime's tests record, and is killed.

using System;
using System.IO;

namespace Guardsmith.Tests
{
    static class Record
    {
        const string Enemy = "=Knight", Move = "\u00C9p\u00E9e,\n\"high\"";

        public static void Run(string samples)
        {
            System.Threading.Thread.CurrentThread.CurrentCulture = new System.Globalization.CultureInfo("de-DE");
            GuardPreset preset = GuardPreset.FromJson(File.ReadAllText(Path.Combine(samples, "shinobi.guard.json")));
            var guard = new Guard(preset.ToValues());
            var recorder = new GuardRecorder(guard, Environment.GetEnvironmentVariable("PLAYTESTS"), "Tester 1", 60);
            for (int tick = 0; tick < 480; tick++)
            {
                int round = tick / 120, time = tick % 120;
                if (time == 6) recorder.Begin(Enemy, Move);
                if (time == 30 && round == 3) recorder.Dodged(Enemy, Move);
                if (time == 30 && round < 3) recorder.Hit(Enemy, Move, guard.Take(22.125, true, 10), -12.375);
                if (time == 54) recorder.End(Enemy, Move);
                guard.Step(time >= 10 + 9 * round && time < 40, 1f / 60);
            }
            recorder.Finish(true);
            System.Diagnostics.Process.GetCurrentProcess().Kill();
        }
    }
}
