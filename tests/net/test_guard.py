import pytest

from feedkeep.net.guard import allowed_addresses, is_plainly_private, is_public


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0"),
        *("224.0.0.1", "::1", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
    ],
)
def test_private_address_is_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34"])
def test_public_address_is(address):
    assert is_public(address)


def test_names_of_loopback_need_no_lookup():
    assert is_plainly_private("blog.localhost.") and not is_plainly_private("localhost.example.org")


def test_only_the_public_addresses_of_a_name_are_connected_to():
    assert allowed_addresses(["10.0.0.1", "93.184.216.34"]) == ["93.184.216.34"]
