// The few Unreal names that the manual's component uses, so that it can be compiled and driven without Unreal.
// .ci/engines gives this file the name of each Unreal header that the component includes.

#ifndef UNREAL_STAND_IN_H
#define UNREAL_STAND_IN_H

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#define UCLASS(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define GENERATED_BODY() using Super = UActorComponent;
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, Type, Parameter) \
    struct Name {                                                          \
        std::vector<Type> Sent;                                            \
        void Broadcast(Type Parameter) { Sent.push_back(Parameter); }      \
    }

using int32 = std::int32_t;

enum ELevelTick { LEVELTICK_All };
enum ETickingGroup { TG_DuringPhysics, TG_PostPhysics, TG_PostUpdateWork };

struct FName {
    explicit FName(const char *InText) : Text(InText) {}
    const char *Text;
};

struct FVector {
    double X, Y, Z;
    FVector operator-(const FVector &Other) const { return {X - Other.X, Y - Other.Y, Z - Other.Z}; }
    struct FRotator Rotation() const;
};

struct FRotator {
    double Yaw;
};

inline FRotator FVector::Rotation() const { return {std::atan2(Y, X) * 180.0 / std::acos(-1.0)}; }

struct FMath {
    static double Min(double A, double B) { return std::min(A, B); }
};

struct AActor {
    FVector Location = {0, 0, 0};
    FRotator Turn = {0};
    FVector GetActorLocation() const { return Location; }
    FRotator GetActorRotation() const { return Turn; }
};

struct FActorComponentTickFunction {
    bool bCanEverTick = false;
    ETickingGroup TickGroup = TG_DuringPhysics;
};

struct UActorComponent {
    FActorComponentTickFunction PrimaryComponentTick;
    AActor Owner;
    virtual ~UActorComponent() = default;
    virtual void TickComponent(float, ELevelTick, FActorComponentTickFunction *) {}
    const AActor *GetOwner() const { return &Owner; }
};

// A world runs latent actions and timers between these two groups.
template <typename Action> void RunFrame(UActorComponent &Component, float DeltaTime, Action LatentAction) {
    const bool bIsEarly = Component.PrimaryComponentTick.TickGroup <= TG_PostPhysics;
    if (bIsEarly) Component.TickComponent(DeltaTime, LEVELTICK_All, nullptr);
    LatentAction();
    if (!bIsEarly) Component.TickComponent(DeltaTime, LEVELTICK_All, nullptr);
}

#endif
