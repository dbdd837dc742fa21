#include "cdp/pdf.h"

#include "cdp/context/printing.h"
#include "cdp/settle/timer_scripts.h"

namespace browser_agent {
namespace {

std::string print_page(ContextParts& context, const World& world, const Progress& progress) {
    // Without hooks, our own printing would be taken for the page's.
    world.call("expectPrint", {true}, progress);
    const Cleanup at_end = on_release([&] { world.start("expectPrint", {false}); });
    // The page is silent for as long as it is laid out on paper, which is no sign that it has frozen.
    return pdf_in(
        context.connection.call(world.tab()->target().ids().session, "Page.printToPDF", print_settings(), progress));
}

}  // namespace

std::filesystem::path save_as_pdf(Context& context, const std::shared_ptr<Page>& tab, const std::string& name,
                                  const std::optional<std::vector<std::string>>& private_values,
                                  const Progress& progress) {
    tab->require_answering();
    ContextParts& parts = context.parts();
    const World world(tab, tab->main_frame(), quiet_script(), progress);
    const std::string pdf = private_values ? pdf_of_printout(parts, world.call_unfiltered("printout", {}, progress),
                                                             *private_values, progress)
                                           : print_page(parts, world, progress);
    return keep_pdf(parts, name.empty() ? context.titles(progress)[tab->number()] : name, pdf);
}

}  // namespace browser_agent
