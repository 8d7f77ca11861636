// A stand-in for Unity, for pages_test.go.
using System.Reflection;

namespace UnityEngine
{
    public static class Application { public static string persistentDataPath = "."; }
    public static class Random { public static int Range(int least, int most) => least; }
    public static class Time { public static float deltaTime = 0.25f; }
}

public class Label { public string text = ""; }

public class Enemy
{
    public Label label = new Label();
    protected int match = 1;
    protected float hp = 10;
    protected Bandit.Result result;

    protected bool CanSeePlayer() => true;
    protected float DistanceToPlayer() => 2;
    protected void StopAction() { }
    protected void Begin(Bandit.Action action) { result = Bandit.Result.Success; }
    public void Send(string message) => GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(this, null);
}

static class Game
{
    static void Main()
    {
        Enemy[] enemies = { new Grunt(), new Grunt() };
        foreach (Enemy enemy in enemies) enemy.Send("Start");
        for (int i = 0; i < 100; i++) enemies[i % 2].Send("Update");
        System.Console.WriteLine(enemies[0].label.text);
        System.Environment.Exit(0);
    }
}
