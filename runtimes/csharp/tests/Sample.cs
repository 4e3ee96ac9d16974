// The Unity sample and the manual's C#, driven through the stand-in for Unity.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Front = Guardsmith.GuardBehaviour.Front;

namespace Guardsmith.Tests
{
    static class Sample
    {
        const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Instance;

        static string heavyText = "", duellistText = "";

        public static string Run(string samples)
        {
            heavyText = File.ReadAllText(Path.Combine(samples, "heavy.guard.json"));
            duellistText = File.ReadAllText(Path.Combine(samples, "duellist.guard.json"));
            return Check.All(
                ItGuardsAndFollowsItsFile, ARoundedTimestepGivesThePresetsTicks, AnotherRateIsWarnedOfOnce,
                In2DItGuardsWhereTheSpriteLooks, ItUsesThePresetsArcAndStun, TheManualsUnityScriptWorks,
                TheManualsPlainClassWorks, ASpriteOnA3DCharacterLeavesIt3D, ANamedTesterIsRecorded);
        }

        static void Send(MonoBehaviour script, string message, params object[] arguments) =>
            script.GetType().GetMethods(Hidden).Single(method => method.Name == message).Invoke(script, arguments);

        static GuardBehaviour Start(string text, float timestep, params Component[] parts)
        {
            Time.fixedDeltaTime = timestep;
            Debug.Log.Clear();
            var sample = new GuardBehaviour { preset = new TextAsset { name = "hero", text = text }, Held = true };
            foreach (Component part in parts) sample.Parts.Add(part);
            Send(sample, "Awake");
            Send(sample, "OnEnable");
            return sample;
        }

        static int TicksIn(GuardBehaviour sample, GuardState state)
        {
            sample.EndTick();
            int ticks = 0;
            for (; sample.Guard.State == state; ticks++) sample.EndTick();
            return ticks;
        }

        /// <summary>Which of the four directions a raised guard covers.</summary>
        static string Covered(GuardBehaviour sample)
        {
            sample.EndTick();
            var sources = new Dictionary<string, Vector3>
            {
                ["right"] = new Vector3(2, 0, -3), ["left"] = new Vector3(-2, 0, -3),
                ["up"] = new Vector3(0, 2, -3), ["down"] = new Vector3(0, -2, -3),
            };
            return string.Concat(
                sources.Keys.Where(side => sample.TakeHit(1, sources[side]).Outcome != HitOutcome.Unguarded));
        }

        static void ItGuardsAndFollowsItsFile()
        {
            GuardBehaviour sample = Start(heavyText, 0.02f);
            string path = sample.preset.name = Path.GetTempFileName(), states = "";
            sample.Transitioned += edge => states += edge.To;
            sample.Transitioned += edge => { if (edge.To == GuardState.Parry) throw new Exception("no animation"); };
            int parries = 0;
            for (int tick = 0; tick < 11; tick++)
            {
                if (sample.TakeHit(20, new Vector3(1, 9, 2)).Outcome == HitOutcome.Parried) parries++;
                sample.EndTick();
            }
            Check.Equal("parries and states", $"{parries} {states}", "9 ParryGuard");
            Check.Equal("from behind", sample.TakeHit(20, new Vector3(0, 0, -1)).Outcome, HitOutcome.Unguarded);

            int minutes = 0;
            foreach (string meter in new[] { "30, \"parryStun\": 2", "-1" })
            {
                File.WriteAllText(path, heavyText.Replace("90.0", meter));
                File.SetLastWriteTimeUtc(path, DateTime.UtcNow.AddMinutes(++minutes));
                Send(sample, "Update");
                Send(sample, "Update");
                Check.Equal("the meter and stun after a reload", $"{sample.Guard.Meter} {sample.ParryStun}", "30 2");
            }
            File.Delete(path);
            string refusal = path + ": guardMeter is -1, but must be above 0 and at most 1000000";
            Check.Equal("the log", string.Join("\n", Debug.Log), "no animation\n" + refusal);
        }

        static void ARoundedTimestepGivesThePresetsTicks()
        {
            foreach (float timestep in new[] { 0.0166f, 0.01666f, 0.016666f, 1f / 60, 0.0167f })
            {
                GuardBehaviour sample = Start(duellistText, timestep);
                int parry = TicksIn(sample, GuardState.Parry);
                sample.TakeHit(99, new Vector3(0, 0, 1));
                int broken = TicksIn(sample, GuardState.Broken);
                Check.Equal($"at {timestep}, ticks and warnings", $"{parry} {broken} {Debug.Log.Count}", "12 60 0");
            }
        }

        static void AnotherRateIsWarnedOfOnce()
        {
            Check.Equal("the window", TicksIn(Start(duellistText, 0.02f), GuardState.Parry), 10);
            Check.Equal("the log", string.Concat(Debug.Log), "hero was tuned for a Fixed Timestep of 1/60");
        }

        static void In2DItGuardsWhereTheSpriteLooks()
        {
            var sprite = new SpriteRenderer();
            GuardBehaviour sample = Start(duellistText, 1f / 60, sprite);
            Check.Equal("as drawn", Covered(sample), "right");
            sprite.flipX = true;
            Check.Equal("with flipX", Covered(sample), "left");
            sprite.transform.localScale.x = -2;
            Check.Equal("with flipX and a negative scale", Covered(sample), "right");
            sprite.flipX = false;
            Check.Equal("with a negative scale", Covered(sample), "left");
            sample.front = Front.Left2D;
            Check.Equal("drawn looking left", Covered(sample), "right");
            sample.front = Front.Up2D;
            Check.Equal("seen from above", Covered(sample), "up");
            sprite.flipY = true;
            Check.Equal("with flipY", Covered(sample), "down");
            sample.front = Front.Forward3D;
            Check.Equal("told that it is 3D", Covered(sample), "");

            sample = Start(duellistText, 1f / 60, new BoxCollider2D());
            Check.Equal("with a collider alone", Covered(sample), "right");
            sample.transform.right = -Vector3.right;
            Check.Equal("turned about", Covered(sample), "left");
        }

        static void ItUsesThePresetsArcAndStun()
        {
            var aside = new Vector3(2, 0, 1);
            GuardBehaviour heavy = Start(heavyText, 0.02f), duellist = Start(duellistText, 1f / 60);
            heavy.EndTick();
            duellist.EndTick();
            Check.Equal("in the inspector's arc", heavy.TakeHit(1, aside).Outcome, HitOutcome.Parried);
            Check.Equal("outside the preset's", duellist.TakeHit(1, aside).Outcome, HitOutcome.Unguarded);
            Check.Equal("the stuns", heavy.ParryStun + duellist.ParryStun, 0.75f);
            Check.Near("a sweep", heavy.TakeBlow(10, aside, guardDamage: 4, parryable: false).Through, 3);
            Check.Near("the meter", heavy.Guard.Meter, 86);
        }

        static void ASpriteOnA3DCharacterLeavesIt3D()
        {
            var bodies = new Component[] { new CapsuleCollider(), new CharacterController(), new SkinnedMeshRenderer() };
            foreach (Component body in bodies)
            {
                GuardBehaviour sample = Start(duellistText, 1f / 60, new SpriteRenderer(), body);
                Check.Equal("behind it", Covered(sample), "");
                Check.Equal("ahead", sample.TakeHit(1, new Vector3(0, 0, 1)).Outcome, HitOutcome.Parried);
            }
        }

        static void TheManualsUnityScriptWorks()
        {
            GuardBehaviour sample = Start(heavyText, 0.02f);
            var fighter = new Fighter { Parts = { sample } };
            Send(fighter, "OnEnable");
            var knight = new Component();
            knight.transform.position = new Vector3(0, 0, 1);
            var sword = new Sword { wielder = knight.transform };
            var blade = new Collider { Parts = { sword } };
            // The blade has passed overhead, and the knight still stands in front.
            blade.transform.position = sword.transform.position = new Vector3(0, 2, -0.1f);
            foreach (bool down in new[] { false, true })
            {
                fighter.guardButton.Down = down;
                Send(fighter, "Update");
                for (int tick = 0; tick < 20; tick++) sample.EndTick();
                Send(fighter, "OnTriggerEnter", blade);
                Send(fighter, "OnTriggerEnter", new Collider());
            }
            Check.Near("health", fighter.health, 74, 1e-4);
            sword.chip = 0.5f;
            sword.blockStun = 0.25f;
            Send(fighter, "OnTriggerEnter", blade);
            sword.parryOnly = true;
            Send(fighter, "OnTriggerEnter", blade);
            Check.Near("health after a move's own rules", fighter.health, 44, 1e-4);
            Check.Near("the stun", sample.Guard.StunLeft, 0.25);
        }

        static void ANamedTesterIsRecorded()
        {
            string folder = Application.persistentDataPath = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            GuardBehaviour sample = Start(heavyText, 0.02f);
            sample.Recorder.Begin("Knight", "Slash");
            Check.Equal("a folder without a tester", Directory.Exists(folder), false);
            sample.tester = "A";
            Send(sample, "Awake");
            sample.EndTick();
            sample.TakeBlow(20, new Vector3(1, 0, 1), enemy: "Knight", move: "Slash");
            Send(sample, "OnDestroy");
            string[] lines = File.ReadAllLines(Directory.GetFiles(Path.Combine(folder, "playtests")).Single());
            Directory.Delete(folder, true);
            Check.Equal("the rate", lines[0].Split(',')[1], "tick (50fps)");
            Check.Equal("the hit", lines[2].Replace("\"", ""), "A,1,hit,Knight,Slash,20,20,45,parried");
        }

        static void TheManualsPlainClassWorks()
        {
            var hero = new Hero(duellistText);
            for (int tick = 0; tick < 20; tick++) hero.Tick(true);
            hero.Struck(20, 59);
            hero.Struck(20, 61);
            Check.Equal("health and animation", $"{hero.Health} {hero.Animation}", "78 Guard");
        }
    }
}
