<?php
// Installs the site. Arguments: the user, the password, and the posts as JSON.
[, $user, $password, $posts] = $argv;
(new mysqli('localhost', 'root', '', '', 0, getcwd() . '/database.socket'))->query('CREATE DATABASE wordpress');

// These two take the place of WordPress's own, which send mail and fetch a page.
function wp_new_blog_notification() {}
function wp_install_defaults() {}

define('WP_INSTALLING', true);
$login = $user;
$secret = $password;
$seeds = json_decode($posts, true);
require 'site/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
add_filter('pre_http_request', fn() => new WP_Error('offline', 'Requests are turned off.'));

$author = wp_install('Harbour News', $login, "$login@example.com", false, '', $secret)['user_id'];
wp_set_current_user($author);
update_option('show_avatars', 0);
update_user_meta($author, 'wp_persisted_preferences', [
    'core/edit-post' => ['welcomeGuide' => false],
    '_modified' => gmdate('c'),
]);
foreach (['Uncategorized', 'Boats', 'Weather'] as $name) {
    wp_insert_term($name, 'category');
}
foreach ($seeds as $id => [$title, $content]) {
    $fields = ['import_id' => $id, 'post_title' => $title, 'post_content' => $content, 'post_status' => 'publish'];
    wp_insert_post($fields);
}
foreach (['Ben' => 'Lovely photos.', 'Cleo' => 'When does it open?', 'Dan' => 'Cheap watches here.'] as $name => $text) {
    $fields = ['comment_author' => $name, 'comment_content' => $text, 'comment_approved' => 0];
    wp_insert_comment($fields + ['comment_post_ID' => array_key_first($seeds)]);
}
// The server is killed after this, so its files have to be whole.
$wpdb->query('FLUSH TABLES');
