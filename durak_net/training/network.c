/* The network of bots/network.py, with its gradient and Adam. */

#include <math.h>

typedef float Lanes __attribute__((vector_size(64), aligned(4)));
enum { LANES = 16, WIDE_LANES = WIDE / LANES, NARROW_LANES = NARROW / LANES };

typedef union { Lanes lanes[WIDE_LANES]; float at[WIDE]; } Wide;
typedef union { Lanes lanes[NARROW_LANES]; float at[NARROW]; } Narrow;

typedef struct {
    Wide rows[FACTS];
    Narrow hidden[WIDE], hidden_bias, output;
    float output_bias;
} Network;

/* What a forward pass leaves for the backward one. */
typedef struct {
    Wide wide;
    Narrow narrow;
    int firing[WIDE], fired; /* most wide units are silent, and are skipped */
} Activity;

static float forward(const Network *net, const Fact *facts, int size, Activity *activity) {
    Lanes wide[WIDE_LANES] = {0}, narrow[NARROW_LANES];
    for (int i = 0; i < size; i++)
        for (int j = 0; j < WIDE_LANES; j++) wide[j] += net->rows[facts[i]].lanes[j];
    for (int j = 0; j < WIDE_LANES; j++) activity->wide.lanes[j] = wide[j];

    int fired = 0;
    for (int unit = 0; unit < WIDE; unit++) {
        activity->firing[fired] = unit;
        fired += activity->wide.at[unit] > 0;
    }
    activity->fired = fired;
    for (int j = 0; j < NARROW_LANES; j++) narrow[j] = net->hidden_bias.lanes[j];
    for (int i = 0; i < fired; i++) {
        int unit = activity->firing[i];
        for (int j = 0; j < NARROW_LANES; j++)
            narrow[j] += activity->wide.at[unit] * net->hidden[unit].lanes[j];
    }
    for (int j = 0; j < NARROW_LANES; j++) activity->narrow.lanes[j] = narrow[j];

    float sum = net->output_bias;
    for (int unit = 0; unit < NARROW; unit++) {
        float level = activity->narrow.at[unit];
        sum += (activity->narrow.at[unit] = level > 0 ? level : 0) * net->output.at[unit];
    }
    return 1 / (1 + expf(-sum));
}

float evaluate(const Network *net, const Fact *facts, int size) {
    Activity activity;
    return forward(net, facts, size, &activity);
}

/* Adds the gradient of the cross-entropy, and returns the error. */
float backward(const Network *net, Network *gradient, const Fact *facts, int size, float target) {
    Activity activity;
    float error = forward(net, facts, size, &activity) - target;
    Narrow narrow;
    gradient->output_bias += error;
    for (int unit = 0; unit < NARROW; unit++) {
        gradient->output.at[unit] += error * activity.narrow.at[unit];
        narrow.at[unit] = (activity.narrow.at[unit] > 0) * error * net->output.at[unit];
        gradient->hidden_bias.at[unit] += narrow.at[unit];
    }
    Wide wide = {0};
    for (int i = 0; i < activity.fired; i++) {
        int unit = activity.firing[i];
        float blame = 0;
        for (int j = 0; j < NARROW; j++) blame += narrow.at[j] * net->hidden[unit].at[j];
        wide.at[unit] = blame;
        for (int j = 0; j < NARROW_LANES; j++)
            gradient->hidden[unit].lanes[j] += activity.wide.at[unit] * narrow.lanes[j];
    }
    for (int i = 0; i < size; i++)
        for (int j = 0; j < WIDE_LANES; j++) gradient->rows[facts[i]].lanes[j] += wide.lanes[j];
    return error;
}

/* One step, which also clears the gradient. The tiny terms keep slow denormal numbers away. */
static void adam(float *restrict weights, float *restrict gradient, float *restrict mean,
                 float *restrict square, float rate) {
    for (unsigned i = 0; i < sizeof(Network) / sizeof(float); i++) {
        mean[i] = 0.9f * mean[i] + 0.1f * gradient[i] + 1e-20f;
        square[i] = 0.998f * square[i] + 0.002f * gradient[i] * gradient[i] + 1e-20f;
        weights[i] -= rate * (mean[i] / (sqrtf(square[i]) + 1e-3f) + 0.02f * weights[i]);
        gradient[i] = 0;
    }
}
