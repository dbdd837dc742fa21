// How a model sees a picture, going by its name: at what size, and in which coordinates it answers.
#pragma once

#include <string_view>

#include "base/size.h"
#include "config/options.h"

namespace browser_agent {

struct PictureScale {
    Size picture;  // Small enough that the server does not shrink it, which would shift the model's points.
    Size points;
};

[[nodiscard]] PictureScale picture_scale_of(std::string_view model, Size viewport, Coordinates coordinates);

}  // namespace browser_agent
