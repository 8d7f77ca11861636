// The game that game_test.go describes.
#include "guard.h"

#include "guard.h" // twice, as headers often are

using namespace Studio::AI;

static_assert(__is_trivially_copyable(Guard::Agent), "an agent can be saved as bytes");

int main() {
    const Guard::Number distances[] = {0.3f, 0.7f, 0.5, Guard::Number(), 2, 0.30000000000000004, 1.25e-7};
    const char* enemies[] = {"orc", "cave, troll", "=boss", nullptr, "(other)"};
    const Guard::Result results[] = {Guard::Result::Running, Guard::Result::Success, Guard::Result::Running, Guard::Result::Failure, Guard::Result::Success};
    Guard::Agent agent = Guard::NewAgent(42);
    Guard::Inputs inputs;
    fputs(Guard::LogHeader, stdout);
    for (int i = 0; i < 300; i++) {
        if (i == 100) {
            char saved[sizeof agent];
            memcpy(saved, &agent, sizeof agent);
            Guard::Tick(agent, inputs, Guard::Result::Failure, 9);
            memcpy(&agent, saved, sizeof agent);
        }
        if (i == 200) { agent = Guard::NewAgentIn(Guard::State::Alert, 5); agent.Brain++; }
        if (i == 250) { agent = Guard::NewAgentIn(Guard::State::Alert, -7); agent.Version++; }
        const Guard::Result result = results[i % 5];
        inputs.Distance = distances[i / 4 % 7];
        inputs.Armed = i % 3 != 0;
        inputs.Friendly = Guard::Flag();
        if (i % 7 < 2) inputs.Friendly = i % 7 == 0;
        inputs.Enemy = Guard::ParseEnemyValue(enemies[i / 6 % 5]);
        inputs.PreviousAction = Guard::PreviousAction(agent, result);
        const Guard::Step step = Guard::Tick(agent, inputs, result, 0.25f);
        fputs(Guard::LogRow(1, 7, inputs, result, 0.25f, step.Action, step.Started, agent.State).Text, stdout);
    }
    inputs.Distance = strtod("nan", nullptr);
    return inputs.Distance.IsMissing() && Guard::Decide(inputs) == Guard::Action::Patrol ? 0 : 1;
}
