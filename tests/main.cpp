#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <string>

namespace {

// Tells tests/run how each case ended, a line each in the file TEST_OUTCOMES. doctest's own summary will not do: it
// counts the cases outside --first and --last as passed.
class OutcomeLog : public doctest::IReporter {
public:
    explicit OutcomeLog(const doctest::ContextOptions& /*options*/) {}

    void test_case_start(const doctest::TestCaseData& test) override { name_ = test.m_name; }
    void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
        if (const char* path = std::getenv("TEST_OUTCOMES"))
            std::ofstream(path, std::ios::app) << (stats.testCaseSuccess ? "passed " : "failed ") << name_ << '\n';
    }

    void report_query(const doctest::QueryData& /*query*/) override {}
    void test_run_start() override {}
    void test_run_end(const doctest::TestRunStats& /*stats*/) override {}
    void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
    void test_case_exception(const doctest::TestCaseException& /*exception*/) override {}
    void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}
    void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
    void subcase_end() override {}
    void log_assert(const doctest::AssertData& /*assertion*/) override {}
    void log_message(const doctest::MessageData& /*message*/) override {}

private:
    std::string name_;
};

}  // namespace

int main(int argc, char** argv) {
    std::signal(SIGPIPE, SIG_IGN);
    doctest::registerReporter<OutcomeLog>("outcomes", 0, /*isReporter=*/false);
    return doctest::Context(argc, argv).run();
}
