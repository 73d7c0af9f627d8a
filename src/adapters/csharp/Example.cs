// Jump logic in a plain class, which a MonoBehaviour or a Game would call once a frame.
sealed class JumpController
{
    public float Buffer = 0.12f;
    public float Coyote = 0.1f;

    // Rounding must not decide a press on the very edge of a window.
    const float Slack = 1e-6f;
    float sincePress = float.PositiveInfinity;
    float sinceGround = float.PositiveInfinity;

    public bool Update(float deltaTime, bool grounded, bool pressed)
    {
        sincePress = pressed ? 0 : sincePress + deltaTime;
        sinceGround = grounded ? 0 : sinceGround + deltaTime;
        if (sincePress > Buffer + Slack || sinceGround > Coyote + Slack) return false;
        sincePress = sinceGround = float.PositiveInfinity;
        return true;
    }
}

static class Example
{
    static void Main() => Feelsim.Driver.Serve(config =>
    {
        var controller = new JumpController();
        controller.Buffer = (float)config.Number("buffer", controller.Buffer);
        controller.Coyote = (float)config.Number("coyote", controller.Coyote);
        return frame => controller.Update((float)frame.DeltaTime, frame.Grounded, frame.Jump);
    });
}
