// A sample of a guard on a Unity object, yours to change: `guardsmith runtime` keeps your edits.
// Outside Unity this file compiles to nothing.

#if UNITY_5_3_OR_NEWER
#if UNITY_2020_2_OR_NEWER
#pragma warning disable CS8618 // With nullable on: Unity fills the fields, not a constructor.
#endif
using System;
using System.Collections;
using UnityEngine;

namespace Guardsmith
{
    public sealed class GuardBehaviour : MonoBehaviour
    {
        public enum Front { Automatic, Forward3D, Right2D, Left2D, Up2D, Down2D }

        [Tooltip("A .guard.json file exported by Guardsmith")]
        public TextAsset preset;

        [Tooltip("Used when the preset has no arc of its own")]
        [Range(0, 360)]
        public float frontArc = 180;

        [Tooltip("Where the character looks when it is neither turned nor flipped. " +
            "Automatic is Right 2D with a 2D collider, or with a sprite and no 3D body, and Forward 3D otherwise")]
        public Front front;

        [Tooltip("In 2D, the sprite that flips. If empty, the first on this object or under it")]
        public SpriteRenderer sprite;

        [Tooltip("Give a name to record this sitting, in the folder playtests under Application.persistentDataPath")]
        public string tester = "";

        GuardPreset loaded;
        bool looks2D, warnedOfRate;

        /// <summary>Whether the guard button is down. Set it on every frame, straight from the device.</summary>
        public bool Held { get; set; }

        /// <summary>Set it during hit-stop: the guard's clock stands still.</summary>
        public bool Paused { get; set; }

        public Guard Guard { get; private set; }

        /// <summary>Call its Begin and End for each of an enemy's moves. It is off unless a tester is named.</summary>
        public GuardRecorder Recorder { get; private set; } = new GuardRecorder();

        /// <summary>Seconds for which to stun an attacker who is parried: the preset's, or 0.</summary>
        public float ParryStun => (float)loaded.ParryStunOr(0);

        /// <summary>For animation and sound.</summary>
        public event Action<GuardTransition> Transitioned;

        /// <summary>Call it from FixedUpdate or a trigger callback, and take the result's Through off health.</summary>
        /// <remarks>The source is where the attacker stands. A sword passes overhead, and to the side.</remarks>
        public GuardHit TakeHit(double damage, Vector3 source, bool unblockable = false) =>
            TakeBlow(damage, source, unblockable: unblockable);

        /// <summary>As TakeHit, for a hit that has rules of its own, or names for the recorder.</summary>
        public GuardHit TakeBlow(
            double damage, Vector3 source, double? guardDamage = null, bool parryable = true, bool unblockable = false,
            bool parryOnly = false, double? chip = null, double? blockStun = null, string enemy = "", string move = "")
        {
            float angle = AngleTo(source);
            bool guardable = Guard.InsideArc(angle, loaded.FrontArcOr(frontArc)) && !unblockable;
            GuardHit hit = Guard.Take(damage, guardable, guardDamage ?? damage, parryable, parryOnly, chip, blockStun);
            Recorder.Hit(enemy, move, hit, angle);
            return hit;
        }

        float AngleTo(Vector3 source)
        {
            Vector3 toSource = source - transform.position;
            if (front == Front.Forward3D || (front == Front.Automatic && !looks2D))
                return Vector3.Angle(transform.forward, Vector3.ProjectOnPlane(toSource, transform.up));

            Vector3 facing = front == Front.Up2D || front == Front.Down2D ? Vector3.up : Vector3.right;
            if (front == Front.Left2D || front == Front.Down2D) facing = -facing;
            if (sprite != null && sprite.flipX) facing.x = -facing.x;
            if (sprite != null && sprite.flipY) facing.y = -facing.y;
            // Unlike transform.right, this follows a negative scale.
            facing = (sprite != null ? sprite.transform : transform).TransformVector(facing);
            facing.z = toSource.z = 0;
            return Vector3.Angle(facing, toSource);
        }

        void Awake()
        {
            loaded = GuardPreset.FromJson(preset.text);
            Guard = new Guard(loaded.ToValues());
            if (sprite == null) sprite = GetComponentInChildren<SpriteRenderer>();
            bool hasBody3D = HasPart("Collider") || HasPart("CharacterController") || HasPart("SkinnedMeshRenderer");
            looks2D = HasPart("Collider2D") || (GetComponent<SpriteRenderer>() != null && !hasBody3D);
            if (string.IsNullOrEmpty(tester)) return;
            string folder = System.IO.Path.Combine(Application.persistentDataPath, "playtests");
            Recorder = new GuardRecorder(Guard, folder, tester, (int)Math.Round(1 / FrameTime()));
        }

        void OnDestroy() { Recorder.Dispose(); }

        // By name, because a project may have either physics module turned off.
        bool HasPart(string ending) => Array.Exists(GetComponentsInChildren<Component>(),
            part => part != null && part.GetType().Name.EndsWith(ending, StringComparison.Ordinal));

        // A Fixed Timestep is typed as a rounded number, and 0.01666 taken at its word would make 9 ticks 10.
        double FrameTime()
        {
            if (Math.Abs(loaded.tickRate * Time.fixedDeltaTime - 1) <= 0.005) return 1.0 / loaded.tickRate;
            if (!warnedOfRate)
                Debug.LogWarning($"{preset.name} was tuned for a Fixed Timestep of 1/{loaded.tickRate}", this);
            warnedOfRate = true;
            return Time.fixedDeltaTime;
        }

        void OnEnable() { StartCoroutine(StepAfterPhysics()); }

        void OnDisable() { StopAllCoroutines(); }

        // Not FixedUpdate: that runs before the tick's trigger callbacks, and hits must come before the step.
        IEnumerator StepAfterPhysics()
        {
            var endOfTick = new WaitForFixedUpdate();
            while (true)
            {
                yield return endOfTick;
                if (Paused) continue;
                foreach (GuardTransition edge in Guard.Step(Held, FrameTime()))
                {
                    // A listener's exception would otherwise end this coroutine, and the guard with it.
                    try { Transitioned?.Invoke(edge); }
                    catch (Exception fault) { Debug.LogException(fault, this); }
                }
            }
        }

#if UNITY_EDITOR
        DateTime lastExport;

        // Follows the file itself, because Unity imports a changed asset only when its window gets the focus.
        void Update()
        {
            string path = UnityEditor.AssetDatabase.GetAssetPath(preset);
            if (!System.IO.File.Exists(path)) return;
            DateTime export = System.IO.File.GetLastWriteTimeUtc(path);
            if (export == lastExport) return;
            try
            {
                loaded = GuardPreset.FromJson(System.IO.File.ReadAllText(path));
                Guard.SetValues(loaded.ToValues());
            }
            catch (System.IO.IOException) { return; } // Still being replaced: the next frame tries again.
            catch (GuardPresetException refusal) { Debug.LogError($"{path}: {refusal.Message}", this); }
            lastExport = export;
        }
#endif
    }
}
#endif
