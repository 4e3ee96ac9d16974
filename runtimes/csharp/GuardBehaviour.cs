// A sample of a guard on a Unity object, yours to change. Outside Unity this file compiles to nothing.

#if UNITY_5_3_OR_NEWER
using System;
using System.Collections;
using UnityEngine;

namespace Guardsmith
{
    public sealed class GuardBehaviour : MonoBehaviour
    {
        [Tooltip("A .guard.json file exported by Guardsmith")]
        public TextAsset preset;

        [Range(0, 360)]
        public float frontArc = 180;

        /// <summary>Whether the guard button is down. Set it on every frame, straight from the device.</summary>
        public bool Held { get; set; }

        /// <summary>Set it during hit-stop: the guard's clock stands still.</summary>
        public bool Paused { get; set; }

        public Guard Guard { get; private set; }

        /// <summary>For animation and sound.</summary>
        public event Action<GuardTransition> Transitioned;

        /// <summary>Call it from FixedUpdate or a trigger callback, and take the result's Through off health.</summary>
        public GuardHit TakeHit(double damage, Vector3 source, bool unblockable = false)
        {
            // For a 2D game, measure from the direction that the sprite faces.
            Vector3 toSource = Vector3.ProjectOnPlane(source - transform.position, transform.up);
            bool fromFront = Guard.InsideArc(Vector3.Angle(transform.forward, toSource), frontArc);
            return Guard.Hit(damage, fromFront && !unblockable);
        }

        void Awake()
        {
            GuardPreset loaded = GuardPreset.FromJson(preset.text);
            Guard = new Guard(loaded.ToValues());
            if (Math.Abs(loaded.tickRate * Time.fixedDeltaTime - 1) > 0.001)
                Debug.LogWarning($"{preset.name} was tuned for a Fixed Timestep of 1/{loaded.tickRate}", this);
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
                foreach (GuardTransition edge in Guard.Step(Held, Time.fixedDeltaTime))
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
            string path = UnityEditor.AssetDatabase.GetAssetPath(preset), error = null;
            if (!System.IO.File.Exists(path)) return;
            DateTime export = System.IO.File.GetLastWriteTimeUtc(path);
            if (export == lastExport) return;
            try { Guard.TryReload(System.IO.File.ReadAllText(path), out error); }
            catch (System.IO.IOException) { return; } // Still being replaced: the next frame tries again.
            lastExport = export;
            if (error != null) Debug.LogError($"{path}: {error}", this);
        }
#endif
    }
}
#endif
