// The functions of libwebsockets that we use.
#pragma once

#include <libwebsockets.h>

#include "base/lazy_library.h"

// Some are marked warn_unused_result, which a template argument cannot carry.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wignored-attributes"

namespace browser_agent {

LAZY_FUNCTION(websockets, lws_add_http_common_headers);
LAZY_FUNCTION(websockets, lws_add_http_header_by_name);
LAZY_FUNCTION(websockets, lws_callback_on_writable);
LAZY_FUNCTION(websockets, lws_cancel_service);
LAZY_FUNCTION(websockets, lws_client_connect_via_info);
LAZY_FUNCTION(websockets, lws_context_destroy);
LAZY_FUNCTION(websockets, lws_context_user);
LAZY_FUNCTION(websockets, lws_create_context);
LAZY_FUNCTION(websockets, lws_finalize_write_http_header);
LAZY_FUNCTION(websockets, lws_get_context);
LAZY_FUNCTION(websockets, lws_get_vhost_by_name);
LAZY_FUNCTION(websockets, lws_get_vhost_listen_port);
LAZY_FUNCTION(websockets, lws_http_client_http_response);
LAZY_FUNCTION(websockets, lws_http_transaction_completed);
LAZY_FUNCTION(websockets, lws_is_final_fragment);
LAZY_FUNCTION(websockets, lws_service);
LAZY_FUNCTION(websockets, lws_set_log_level);
LAZY_FUNCTION(websockets, lws_write);

}  // namespace browser_agent

#pragma GCC diagnostic pop
