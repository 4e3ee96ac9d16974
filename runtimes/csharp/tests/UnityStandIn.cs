// The few Unity types that the sample uses, so that it can be compiled and driven without Unity.

using System;
using System.Collections;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Object { public string name; }

    public sealed class TextAsset : Object { public string text; }

    public sealed class WaitForFixedUpdate { }

    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }

    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }

    public static class Time { public static float fixedDeltaTime = 0.02f; }

    public static class Debug
    {
        public static readonly List<string> Log = new List<string>();

        public static void LogWarning(object message, Object context) { Log.Add(message.ToString()); }

        public static void LogException(Exception fault, Object context) { Log.Add(fault.Message); }

        public static void LogError(object message, Object context) { Log.Add(message.ToString()); }
    }

    public sealed class Transform
    {
        public Vector3 position, up = new Vector3(0, 1, 0), forward = new Vector3(0, 0, 1);
    }

    public class MonoBehaviour : Object
    {
        public readonly Transform transform = new Transform();
        public IEnumerator Coroutine;

        public void StartCoroutine(IEnumerator routine) { Coroutine = routine; routine.MoveNext(); }

        public void StopAllCoroutines() { Coroutine = null; }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);

        public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 normal)
        {
            float along = Dot(vector, normal) / Dot(normal, normal);
            return vector - new Vector3(normal.x * along, normal.y * along, normal.z * along);
        }

        public static float Angle(Vector3 a, Vector3 b) =>
            (float)(Math.Acos(Dot(a, b) / Math.Sqrt(Dot(a, a) * Dot(b, b))) * 180 / Math.PI);

        static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
    }
}

namespace UnityEditor
{
    public static class AssetDatabase { public static string GetAssetPath(UnityEngine.Object asset) => asset.name; }
}
