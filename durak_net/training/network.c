/* The network of bots/network/model.py, with its gradient and Adam. Adding up rows is most of the
   work, so a forward pass does that in 16-bit integers: twice as many fit in the cache. The
   gradient must stay in floats: rounded, it loses the small errors and drives units out of range. */

#include <math.h>
#include <string.h>

#ifdef __AVX512BW__
#define LANE 64 /* bytes */
#else
#define LANE 32
#endif
typedef float Floats __attribute__((vector_size(LANE), aligned(4)));
typedef uint16_t Shorts __attribute__((vector_size(LANE), aligned(2))); /* they may wrap at times */
enum { WIDE_LANES = 2 * WIDE / LANE, NARROW_LANES = 4 * NARROW / LANE };
static const float WEIGHT_UNITS = 512;

typedef union { Shorts lanes[WIDE_LANES]; int16_t at[WIDE]; } Wide;
typedef union { Floats lanes[NARROW_LANES]; float at[NARROW]; } Narrow;
typedef struct { Narrow hidden[WIDE], hidden_bias, output; float output_bias; } Head;

typedef struct { float rows[FACTS][WIDE]; Head head; } Weights;
typedef struct { _Alignas(64) Wide rows[FACTS]; Head head; } Network;
typedef struct { _Alignas(64) float rows[FACTS][WIDE]; Head head; bool met[FACTS]; } Gradient;

/* What a forward pass leaves for the backward one. */
typedef struct {
    Narrow narrow;
    float levels[WIDE];
    uint64_t firing[WIDE / 64]; /* most wide units are silent, and are skipped */
} Activity;

#define EACH_FIRING(unit, activity)                                                             \
    for (int word_ = 0, unit; word_ < WIDE / 64; word_++)                                       \
        for (uint64_t rest_ = (activity)->firing[word_];                                        \
             rest_ && (unit = 64 * word_ + __builtin_ctzll(rest_), true); rest_ &= rest_ - 1)

static inline int16_t nearest(float value) { return (int)(value + copysignf(0.5f, value)); }

static void round_row(Wide *restrict row, const float *restrict weights) {
    for (int unit = 0; unit < WIDE; unit++) row->at[unit] = nearest(WEIGHT_UNITS * weights[unit]);
}

static void round_weights(Network *net, const Weights *weights) {
    for (int fact = 0; fact < FACTS; fact++) round_row(&net->rows[fact], weights->rows[fact]);
    net->head = weights->head;
}

static float forward(const Network *net, const Fact *facts, int size, Activity *activity) {
    Shorts sums[WIDE_LANES] = {0};
    for (int i = 0; i < size; i++)
        for (int j = 0; j < WIDE_LANES; j++) sums[j] += net->rows[facts[i]].lanes[j];
    Wide wide;
    for (int j = 0; j < WIDE_LANES; j++) wide.lanes[j] = sums[j];

    union { uint8_t at[WIDE]; uint64_t eights[WIDE / 8]; } fires;
    for (int unit = 0; unit < WIDE; unit++) {
        fires.at[unit] = wide.at[unit] > 0;
        activity->levels[unit] = wide.at[unit] * (1 / WEIGHT_UNITS);
    }
    for (int word = 0; word < WIDE / 64; word++) {
        uint64_t bits = 0; /* the product gathers the low bits of eight bytes in its top byte */
        for (int i = 0; i < 8; i++)
            bits |= fires.eights[8 * word + i] * 0x0102040810204080 >> 56 << 8 * i;
        activity->firing[word] = bits;
    }
    const Head *head = &net->head;
    Floats narrow[NARROW_LANES];
    for (int j = 0; j < NARROW_LANES; j++) narrow[j] = head->hidden_bias.lanes[j];
    EACH_FIRING(unit, activity) {
        for (int j = 0; j < NARROW_LANES; j++)
            narrow[j] += activity->levels[unit] * head->hidden[unit].lanes[j];
    }
    for (int j = 0; j < NARROW_LANES; j++) activity->narrow.lanes[j] = narrow[j];

    float sum = head->output_bias;
    for (int unit = 0; unit < NARROW; unit++) {
        float level = activity->narrow.at[unit];
        sum += (activity->narrow.at[unit] = level > 0 ? level : 0) * head->output.at[unit];
    }
    return 1 / (1 + expf(-sum));
}

static float evaluate(const Network *net, const Fact *facts, int size) {
    Activity activity;
    return forward(net, facts, size, &activity);
}

/* Adds the gradient of the cross-entropy. The error is the forward pass's score less its target. */
static void backward(const Network *restrict net, Gradient *restrict gradient, const Fact *facts,
                     int size, const Activity *restrict activity, float error) {
    Head *head = &gradient->head;
    Narrow narrow;
    head->output_bias += error;
    for (int unit = 0; unit < NARROW; unit++) {
        head->output.at[unit] += error * activity->narrow.at[unit];
        narrow.at[unit] = (activity->narrow.at[unit] > 0) * error * net->head.output.at[unit];
        head->hidden_bias.at[unit] += narrow.at[unit];
    }
    Floats errors[NARROW_LANES];
    for (int j = 0; j < NARROW_LANES; j++) errors[j] = narrow.lanes[j];
    float blames[WIDE] = {0};
    EACH_FIRING(unit, activity) {
        Floats sum = {0};
        float level = activity->levels[unit];
        for (int j = 0; j < NARROW_LANES; j++) {
            sum += errors[j] * net->head.hidden[unit].lanes[j];
            head->hidden[unit].lanes[j] += level * errors[j];
        }
        for (int i = 0; i < LANE / 4; i++) blames[unit] += sum[i];
    }
    for (int i = 0; i < size; i++) {
        gradient->met[facts[i]] = true;
        for (int unit = 0; unit < WIDE; unit++) gradient->rows[facts[i]][unit] += blames[unit];
    }
}

/* It clears the gradient. The tiny terms keep slow denormal numbers away. */
static inline void adam(float *restrict weights, float *restrict mean, float *restrict square,
                        float *restrict gradient, int size, float rate) {
    for (int i = 0; i < size; i++) {
        mean[i] = 0.9f * mean[i] + 0.1f * gradient[i] + 1e-20f;
        square[i] = 0.998f * square[i] + 0.002f * gradient[i] * gradient[i] + 1e-20f;
        weights[i] -= rate * (mean[i] / (sqrtf(square[i]) + 1e-2f) + 0.02f * weights[i]);
        gradient[i] = 0;
    }
}

/* One step for the head and the rows that the batch met. */
static void learn(Network *net, Weights *weights, Weights *mean, Weights *square,
                  Gradient *gradient, float rate) {
    for (int fact = 0; fact < FACTS; fact++) {
        if (!gradient->met[fact]) continue;
        gradient->met[fact] = false;
        adam(weights->rows[fact], mean->rows[fact], square->rows[fact], gradient->rows[fact], WIDE,
             rate);
        round_row(&net->rows[fact], weights->rows[fact]);
    }
    adam((float *)&weights->head, (float *)&mean->head, (float *)&square->head,
         (float *)&gradient->head, sizeof(Head) / sizeof(float), rate);
    net->head = weights->head;
}
