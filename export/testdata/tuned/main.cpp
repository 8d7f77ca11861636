// The game that tuning_test.go describes.
#include "raider.h"

static char texts[1 << 16];

int main() {
    if (fread(texts, 1, sizeof texts - 1, fopen("tunings.txt", "rb")) == 0) return 1;
    for (char *text = texts, *next; text != nullptr; text = next) {
        if ((next = strchr(text, '|')) != nullptr) *next++ = '\0';
        const Raider::ParsedTuning parsed = Raider::ParseTuning(text);
        printf(parsed.Ok ? ">%s" : "> %s", parsed.Error);
        Raider::Agent agent = Raider::NewAgent(3);
        for (int i = 0; i < 40 && parsed.Ok; i++) {
            Raider::Inputs inputs;
            inputs.Hp = i * 7 % 100;
            inputs.MaxHp = 100.0f;
            const Raider::Step step = Raider::Tick(agent, inputs, Raider::Result::Success, 0.25, parsed.Value);
            for (int j = 0; j < agent.InstantCount; j++) printf(" %s", Raider::InstantName(Raider::InstantAt(agent, j)));
            printf(" %s;", Raider::ActionName(step.Action));
        }
        puts("");
    }
}
