// The page in one tab: its frames, its dialog, its loads and its pixels.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/progress.h"
#include "base/size.h"
#include "cdp/geometry.h"
#include "cdp/requests.h"
#include "cdp/text_filter.h"

namespace browser_agent {

class PageTarget;
struct RemoteDocument;

// The longest wait for a server to start answering a navigation.
inline constexpr Duration usual_navigation_limit = 30s;

struct Frame {
    std::string id;
    std::string parent_id;  // Empty for the main frame.
    std::string url;
    int document = 0;     // Changes whenever the frame gets another document.
    int process = 0;      // The same for the frames that run together with the frames around them.
    bool failed = false;  // It shows the browser's error page in place of `url`.
    std::shared_ptr<RemoteDocument> remote;
};

struct Dialog {
    enum class Purpose : std::uint8_t {
        OfPage,
        Closing,      // It asks about a load that goes nowhere, and a yes is to close the tab.
        Resubmission  // Our own, as the browser asks nothing when it is driven. A yes is to reload.
    };

    std::string kind;  // "confirm", "prompt" or "beforeunload". Alerts are accepted as they open.
    std::string message;
    std::string default_text;
    Purpose purpose = Purpose::OfPage;
};

struct Loading {
    bool is_navigating = false;    // The request for a new page has no answer yet.
    bool has_unseen_page = false;  // A page is loading, or has loaded, that no Settler has waited for.
    bool has_requests = false;     // Whoever started them.
    int status = 0;                // How the last request for a page went: an HTTP status, or the network's error.
    std::string failure;
    Duration navigation_limit{};
};

// Names a DOM node within its frame's process.
using NodeId = int;

struct FileInput {
    Frame frame;
    NodeId node = 0;
};

struct FileChooser {
    int number = 0;  // Rises with each one in the tab.
    Frame frame;
    std::optional<NodeId> input;  // Nothing if a script asked for files without one.
    bool takes_several = false;
};

struct PageLayout {
    PageRegion view;
    PageRegion whole;
};

struct CaptureRequest {
    std::optional<int> jpeg_quality;   // Without it, a PNG.
    std::optional<PageRegion> region;  // Without it, the view. It may reach beyond that, and leaves the layout alone.
    double region_scale = 1;
};

// What asks the page throws PageChanged if a dialog, a crash or the tab's closing is in the way. A page that stays
// silent has its script or its navigation stopped, and Timeout is thrown.
class Page {
public:
    Page(std::unique_ptr<PageTarget> target, int number, Size viewport, double scale);
    ~Page();

    // As the model knows the tab.
    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] Size viewport() const { return viewport_; }
    // Device pixels for each CSS pixel.
    [[nodiscard]] double scale() const { return scale_; }
    [[nodiscard]] const TextFilter& filter() const;
    [[nodiscard]] bool was_opened_by(const Page& opener) const;

    // These ask nothing of the page, and any thread may call them.
    [[nodiscard]] std::string url() const;  // Filtered and without a password, unlike those of frames.
    [[nodiscard]] Frame main_frame() const;
    [[nodiscard]] std::vector<Frame> frames() const;  // Parents come before their children.
    [[nodiscard]] std::optional<Frame> find_frame(const std::string& id) const;
    [[nodiscard]] std::optional<Dialog> dialog() const;
    [[nodiscard]] Loading loading() const;
    [[nodiscard]] bool can_answer() const;
    void require_answering() const;
    [[nodiscard]] Traffic traffic() const;
    // As they stand now, so asking again with the same time follows an action's requests to their end.
    [[nodiscard]] std::vector<PageRequest> requests_since(Clock::time_point time) const;
    // Those that have failed since this was last called, if that is news.
    [[nodiscard]] std::vector<PageRequest> take_failed_requests();
    // After input: what the page had begun by itself before that time is not counted as under way any longer.
    void dismiss_requests_before(Clock::time_point time);
    // What our scripts have sent through World::open_channel since this was last called, filtered.
    [[nodiscard]] std::vector<Json> take_reports();
    // A tab that a model has seen is not closed as an unused popup.
    void mark_shown();

    // These work whatever state the page is in: behind a dialog, frozen or crashed. Each returns once the load has
    // begun, or once the page has opened a dialog to ask about leaving. They throw NavigationFailed, DomainBlocked or
    // Timeout.
    void load(const std::string& url, const Progress& progress);
    void reload(const Progress& progress);
    void go_through_history(int step, const Progress& progress);  // Back is -1.
    // Whether the page that was left began a load of its own, which replaced the last of those.
    [[nodiscard]] bool was_load_undone() const;
    // Throws NavigationFailed if the tab shows the browser's error page.
    void require_loaded() const;
    // Whether the page is known to answer a posted form.
    [[nodiscard]] bool is_posted() const;
    // The browser goes back to a posted page only if it has kept a copy, and else shows its error page.
    [[nodiscard]] bool lacks_posted_page() const;
    // If the page answers a posted form, opens a dialog that asks whether to send the form again, and returns true.
    [[nodiscard]] bool ask_before_posting_again(const Progress& progress);
    // The browser holds back whatever else is asked of a page while it navigates.
    void stop_loading();

    // Does nothing if none is open.
    void answer_dialog(bool accept, const std::string& text, const Progress& progress);

    // A chooser is held back only during an action, so that a person at the window can still choose files.
    [[nodiscard]] std::optional<FileChooser> last_file_chooser() const;
    // The input whose chooser the current action has opened, or opens before the deadline.
    [[nodiscard]] std::optional<FileInput> opened_file_chooser(const Progress& progress) const;
    // The protocol can only cancel a picker that a script opens. If it has, this puts a stand-in into that page which
    // works through a file input or a download, and returns true. A page with hooks has the stand-in from the start.
    [[nodiscard]] bool replace_cancelled_picker(const Progress& progress);
    void give_files(const FileInput& input, const std::vector<std::string>& paths, const Progress& progress);

    // Runs a caller's JavaScript in the page's own world. Gives the last expression, or what the code returns, as
    // filtered text. Promises are waited for. Throws ScriptError.
    [[nodiscard]] std::string evaluate(const std::string& code, const Progress& progress);

    void resize(Size viewport, const Progress& progress);
    [[nodiscard]] PageLayout layout(const Progress& progress);
    // The bytes of a picture in device pixels, with nothing painted over. vision/capture/ is its one caller.
    [[nodiscard]] std::string capture_unmasked(const CaptureRequest& request, const Progress& progress);

    // For cdp/ alone.
    [[nodiscard]] PageTarget& target() const { return *target_; }

private:
    // Clears away what would keep the tab from being navigated.
    void prepare_to_leave(const Progress& progress);

    std::unique_ptr<PageTarget> target_;
    int number_;
    std::atomic<Size> viewport_;
    double scale_;
};

}  // namespace browser_agent
