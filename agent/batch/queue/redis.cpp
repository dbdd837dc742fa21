#include "agent/batch/queue/redis.h"

#include <fcntl.h>
#include <hiredis/hiredis.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>

#include "agent/batch/queue/redis_tls.h"
#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

namespace browser_agent {

namespace {

constexpr Duration connect_timeout = 5s;
constexpr Duration reply_timeout = 20s;

// The first words of the replies that a server gives while it starts, is full or hands over to another.
constexpr std::array passing_complaints{"LOADING",  "BUSY", "TRYAGAIN", "MASTERDOWN", "NOREPLICAS",
                                        "READONLY", "OOM",  "MISCONF",  "UNBLOCKED",  "ERR max number of clients"};

timeval as_timeval(Duration duration) {
    const auto count = std::max(duration, 1ms).count();  // Zero would mean no limit.
    return {count / 1000, static_cast<suseconds_t>(count % 1000 * 1000)};
}

Json as_json(const redisReply& reply) {
    if (reply.type == REDIS_REPLY_INTEGER) return reply.integer;
    if (reply.type == REDIS_REPLY_NIL) return nullptr;
    if (reply.type != REDIS_REPLY_ARRAY) return std::string(reply.str, reply.len);
    Json elements = Json::array();
    for (std::size_t index = 0; index < reply.elements; ++index) elements.push_back(as_json(*reply.element[index]));
    return elements;
}

}  // namespace

Redis::Redis(const RedisAddress& address, const Progress& progress)
    : name_(address.shown()), password_(address.password), context_(nullptr, redisFree) {
    if (address.uses_tls) require_tls_support();
    const timeval timeout = as_timeval(progress.within(connect_timeout).remaining());
    context_.reset(redisConnectWithTimeout(address.host.c_str(), address.port, timeout));
    if (!context_ || context_->err != 0) {
        throw Error(Code::QueueUnavailable, "Cannot reach the queue at {}: {}.", name_,
                    context_ ? context_->errstr : "out of memory");
    }
    fcntl(context_->fd, F_SETFD, FD_CLOEXEC);
    redisSetTimeout(context_.get(), timeout);
    if (address.uses_tls) start_tls(*context_, address);
    if (!address.password.empty()) {
        std::vector<std::string> words{"AUTH", address.password};
        if (!address.user.empty()) words.insert(words.begin() + 1, address.user);
        call(words, progress);
    }
    if (address.database != 0) call({"SELECT", std::to_string(address.database)}, progress);
}

Json Redis::call(const std::vector<std::string>& words, const Progress& progress) {
    progress.check();
    std::vector<const char*> starts;
    std::vector<std::size_t> lengths;
    for (const std::string& word : words) {
        starts.push_back(word.data());
        lengths.push_back(word.size());
    }
    redisSetTimeout(context_.get(), as_timeval(progress.within(reply_timeout).remaining()));
    const std::stop_callback wake(progress.stop_token(), [socket = context_->fd] { shutdown(socket, SHUT_RDWR); });
    const std::unique_ptr<redisReply, decltype(&::freeReplyObject)> reply(
        static_cast<redisReply*>(
            redisCommandArgv(context_.get(), static_cast<int>(words.size()), starts.data(), lengths.data())),
        freeReplyObject);
    if (!reply) {
        progress.check();
        throw Error(Code::QueueUnavailable, "The queue at {} does not answer: {}.", name_, context_->errstr);
    }
    if (reply->type == REDIS_REPLY_ERROR) throw_for_reply(std::string(reply->str, reply->len));
    return as_json(*reply);
}

void Redis::throw_for_reply(const std::string& complaint) const {
    if (complaint.starts_with("NOAUTH") || complaint.starts_with("WRONGPASS") ||
        contains(complaint, "unauthenticated")) {
        throw Error(Code::BadInput, "The queue at {} {}. Give it as redis://:PASSWORD@HOST, or in REDISCLI_AUTH.",
                    name_, password_.empty() ? "needs a password" : "refused the password");
    }
    // A server that does not know AUTH quotes its arguments.
    const std::string said = shorten(complaint.substr(0, complaint.find(", with args")), 300);
    if (std::ranges::any_of(passing_complaints, [&](const char* start) { return complaint.starts_with(start); }))
        throw Error(Code::QueueUnavailable, "The queue at {} is not ready: {}", name_, said);
    throw Error(Code::BadInput,
                "The queue at {} refused a command: {}\nIt must be Redis 6.2 or later, or Valkey, not in cluster "
                "mode, and allow scripts.",
                name_, said);
}

}  // namespace browser_agent
